# A Deployment with no queue-proxy. The logger adds an agent of 100m and 100Mi.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: iris, annotations: {serving.kserve.io/deploymentMode: Standard}}
spec:
  predictor:
    minReplicas: 4
    logger: {mode: all}
    sklearn: {storageUri: "gs://models/iris"}
