apiVersion: v1
kind: Pod
metadata:
  name: api
  namespace: shop
  annotations:
    sidecar.opentelemetry.io/inject: platform/side
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: cart
  namespace: shop
  annotations:
    instrumentation.opentelemetry.io/inject-java: "true"
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
