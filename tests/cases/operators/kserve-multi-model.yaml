# A server with no model of its own has an agent of 100m and 100Mi.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: many, annotations: {serving.kserve.io/deploymentMode: Standard}}
spec:
  predictor: {model: {modelFormat: {name: sklearn}}}
---
apiVersion: serving.kserve.io/v1alpha1
kind: TrainedModel
metadata: {name: one}
spec:
  inferenceService: many
  model: {framework: sklearn, memory: 256Mi}
