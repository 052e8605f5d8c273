# A canary's pods are not counted.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: iris, annotations: {serving.kserve.io/deploymentMode: Standard}}
spec:
  predictor: {sklearn: {storageUri: "gs://models/iris"}}
  canary: [{trafficPercent: 10, predictor: {name: next}}]
