apiVersion: v1
kind: Pod
metadata:
  name: orders
  annotations:
    dapr.io/enabled: "true"
    dapr.io/sidecar-cpu-request: 100m
    dapr.io/sidecar-memory-limit: 512MB
spec:
  containers: [{name: app, image: app, resources: {limits: {cpu: 200m, memory: 256Mi}}}]
