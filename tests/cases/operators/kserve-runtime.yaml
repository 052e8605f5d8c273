# The runtime with the higher priority is chosen, and the model's own CPU request wins over its.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: iris}
spec:
  predictor:
    minReplicas: 2
    model:
      modelFormat: {name: sklearn}
      storageUri: pvc://models/iris
      resources: {requests: {cpu: "3"}}
---
apiVersion: serving.kserve.io/v1alpha1
kind: ServingRuntime
metadata: {name: small}
spec:
  supportedModelFormats: [{name: sklearn, autoSelect: true, priority: 1}]
  containers: [{name: kserve-container, resources: {requests: {cpu: 100m, memory: 1Gi}}}]
---
apiVersion: serving.kserve.io/v1alpha1
kind: ServingRuntime
metadata: {name: large}
spec:
  supportedModelFormats: [{name: sklearn, autoSelect: true, priority: 2}]
  containers:
    - {name: kserve-container, resources: {requests: {cpu: "2", memory: 8Gi}}}
    - {name: cache, resources: {requests: {memory: 1Gi}}}
