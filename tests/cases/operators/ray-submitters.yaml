# 3 pods with a submitter in the head; 3 pods and a submitter; and a submitter alone.
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: beside}
spec:
  submissionMode: SidecarMode
  rayClusterSpec:
    headGroupSpec:
      template: {spec: {containers: [{name: ray, resources: {requests: {cpu: "1", memory: 1Gi}}}]}}
    workerGroupSpecs:
      - groupName: small
        replicas: 2
        template: {spec: {containers: [{name: ray, resources: {requests: {cpu: "1", memory: 1Gi}}}]}}
---
apiVersion: ray.io/v1
kind: RayCronJob
metadata: {name: nightly}
spec:
  schedule: "0 3 * * *"
  jobTemplate:
    rayClusterSpec:
      headGroupSpec:
        template: {spec: {containers: [{name: ray, resources: {requests: {cpu: "1", memory: 1Gi}}}]}}
      workerGroupSpecs:
        - groupName: small
          replicas: 2
          template: {spec: {containers: [{name: ray, resources: {requests: {cpu: "1", memory: 1Gi}}}]}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: guest}
spec:
  clusterSelector: {ray.io/cluster: shared}
  rayClusterSpec:
    headGroupSpec:
      template: {spec: {containers: [{name: ray, resources: {requests: {cpu: "1", memory: 1Gi}}}]}}
    workerGroupSpecs:
      - groupName: small
        replicas: 2
        template: {spec: {containers: [{name: ray, resources: {requests: {cpu: "1", memory: 1Gi}}}]}}
