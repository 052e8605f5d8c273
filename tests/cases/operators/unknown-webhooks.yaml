# podfit has no sizes for what these add.
apiVersion: v1
kind: Namespace
metadata:
  name: meshed
  labels: {kuma.io/sidecar-injection: enabled}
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
  name: trainer
  namespace: shop
  annotations:
    gke-gcsfuse/volumes: "true"
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: inheriting
  namespace: meshed
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
---
# It selects none of them.
apiVersion: podfit/v1
kind: Injector
metadata: {name: kuma}
spec:
  labels: {kuma.io/sidecar-injection: enabled}
  containers: [{name: kuma-sidecar}]
