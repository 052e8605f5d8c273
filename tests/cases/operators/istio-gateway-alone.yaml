# A live Gateway without its Deployment counts. One of another class runs nothing that is known.
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: door, uid: a1}
spec: {gatewayClassName: istio}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: other}
spec: {gatewayClassName: cloud, infrastructure: {parametersRef: {kind: ConfigMap, name: patch}}}
