# Istio moves the pod's own istio-proxy before its init container: 1 CPU and 50m run at once.
apiVersion: v1
kind: Pod
metadata: {name: a, labels: {sidecar.istio.io/inject: "true"}}
spec:
  initContainers: [{name: migrate, image: a, resources: {requests: {cpu: "1"}}}]
  containers:
    - {name: app, image: a}
    - {name: istio-proxy, image: auto, resources: {requests: {cpu: 50m}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: b
  annotations: {dapr.io/enabled: "true", dapr.io/enable-native-sidecar: "true", dapr.io/sidecar-cpu-request: 100m}
spec:
  containers: [{name: app, image: a}]
---
# Its own istio-init is an override too, and no sign that the proxy is there already.
apiVersion: v1
kind: Pod
metadata: {name: c, labels: {sidecar.istio.io/inject: "true"}}
spec:
  initContainers: [{name: istio-init, image: auto}]
  containers: [{name: app, image: a}]
