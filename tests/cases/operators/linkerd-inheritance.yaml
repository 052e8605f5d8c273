apiVersion: v1
kind: Namespace
metadata:
  name: shop
  annotations:
    linkerd.io/inject: enabled
    config.linkerd.io/proxy-cpu-request: 50m
    config.linkerd.io/enable-debug-sidecar: "true"
    config.beta.linkerd.io/proxy-enable-native-sidecar: "false"
---
apiVersion: v1
kind: Pod
metadata:
  name: plain
  namespace: shop
spec:
  containers: [{name: app, image: app, resources: {limits: {cpu: 200m, memory: 256Mi}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: classic
  namespace: shop
  annotations: {config.linkerd.io/proxy-enable-native-sidecar: "False"}
spec:
  containers: [{name: app, image: app, resources: {limits: {cpu: 200m, memory: 256Mi}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: in-istio
  namespace: shop
  labels: {sidecar.istio.io/inject: "true"}
spec:
  containers: [{name: app, image: app, resources: {limits: {cpu: 200m, memory: 256Mi}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: cni
  namespace: shop
  labels: {linkerd.io/cni-resource: "true"}
spec:
  containers: [{name: app, image: app, resources: {limits: {cpu: 200m, memory: 256Mi}}}]
