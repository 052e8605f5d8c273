apiVersion: v1
kind: Pod
metadata:
  name: client
  labels: {sidecar.istio.io/inject: "true"}
  annotations: {inject.istio.io/templates: grpc-simple}
spec:
  containers: [{name: app, image: app, resources: {limits: {cpu: 200m, memory: 256Mi}}}]
