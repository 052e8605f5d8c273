# The first starts no second cluster in an upgrade, and the second has no pods.
apiVersion: ray.io/v1
kind: RayService
metadata: {name: in-place}
spec:
  upgradeStrategy: {type: None}
  rayClusterConfig:
    headGroupSpec:
      template: {spec: {containers: [{name: ray, resources: {requests: {cpu: "1", memory: 1Gi}}}]}}
    workerGroupSpecs:
      - groupName: small
        replicas: 2
        template: {spec: {containers: [{name: ray, resources: {requests: {cpu: "1", memory: 1Gi}}}]}}
---
apiVersion: ray.io/v1
kind: RayService
metadata: {name: asleep}
spec:
  suspend: true
  rayClusterConfig:
    headGroupSpec:
      template: {spec: {containers: [{name: ray, resources: {requests: {cpu: "1", memory: 1Gi}}}]}}
    workerGroupSpecs:
      - groupName: small
        replicas: 2
        template: {spec: {containers: [{name: ray, resources: {requests: {cpu: "1", memory: 1Gi}}}]}}
