# STORAGE_URI adds an init container, whose 100m and 100Mi are more than the predictor asks for.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: own, annotations: {serving.kserve.io/deploymentMode: Standard}}
spec:
  predictor:
    containers:
      - name: kserve-container
        image: own
        env: [{name: STORAGE_URI, value: "s3://models/own"}]
        resources: {requests: {cpu: 50m, memory: 64Mi}}
