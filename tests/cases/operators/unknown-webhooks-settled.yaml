# A pod that opts out, or whose webhook an Injector describes, is counted in full.
apiVersion: v1
kind: Namespace
metadata:
  name: meshed
  labels: {kuma.io/sidecar-injection: enabled}
---
apiVersion: podfit/v1
kind: Injector
metadata: {name: consul}
spec:
  annotations: {consul.hashicorp.com/connect-inject: "true"}
  containers: [{name: consul-dataplane, resources: {limits: {cpu: 100m, memory: 100Mi}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: connected
  namespace: shop
  annotations:
    consul.hashicorp.com/connect-inject: "true"
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: refusing
  namespace: meshed
  labels:
    kuma.io/sidecar-injection: disabled
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
