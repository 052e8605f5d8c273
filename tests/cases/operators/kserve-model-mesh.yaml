# ModelMesh serves the model, but KServe runs the transformer, whose download needs more than it does.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: meshed, annotations: {serving.kserve.io/deploymentMode: ModelMesh}}
spec:
  predictor: {model: {modelFormat: {name: sklearn}}}
  transformer:
    containers:
      - name: kserve-container
        env: [{name: STORAGE_URI, value: "s3://words"}]
        resources: {requests: {cpu: 50m, memory: 64Mi}}
