# The common template's sidecar is in every pod, and 1.5g is 1.5G, or 1430Mi.
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata: {name: job}
spec:
  flinkConfiguration: {taskmanager.numberOfTaskSlots: "2"}
  podTemplate:
    spec:
      containers:
        - name: flink-main-container
        - {name: logs, resources: {requests: {cpu: 100m}}}
  jobManager: {resource: {cpu: 1, memory: 1.5g}}
  taskManager:
    resource: {cpu: 1, memory: 2048m}
    podTemplate: {spec: {initContainers: [{name: fetch}]}}
  job: {parallelism: 4}
