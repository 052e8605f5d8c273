# By position, `metrics` takes the place of `logs` and keeps its memory. By name, both run.
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata: {name: position}
spec:
  flinkConfiguration: {}
  podTemplate:
    spec:
      containers: [{name: logs, resources: {requests: {cpu: 100m, memory: 64Mi}}}]
  jobManager: {resource: {cpu: 1, memory: 1g}}
  taskManager:
    resource: {cpu: 1, memory: 1g}
    podTemplate:
      spec:
        containers: [{name: metrics, resources: {requests: {cpu: 200m}}}]
  job: {parallelism: 1}
---
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata: {name: named}
spec:
  flinkConfiguration: {kubernetes.operator: {pod-template.merge-arrays-by-name: "true"}}
  podTemplate:
    spec:
      containers: [{name: logs, resources: {requests: {cpu: 100m, memory: 64Mi}}}]
  jobManager: {resource: {cpu: 1, memory: 1g}}
  taskManager:
    resource: {cpu: 1, memory: 1g}
    podTemplate:
      spec:
        containers: [{name: metrics, resources: {requests: {cpu: 200m}}}]
  job: {parallelism: 1}
