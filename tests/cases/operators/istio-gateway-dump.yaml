apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: door, namespace: shop, uid: a1}
spec: {gatewayClassName: istio, infrastructure: {parametersRef: {kind: ConfigMap, name: patch}}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: door-istio
  namespace: shop
  uid: b2
  labels: {gateway.networking.k8s.io/gateway-name: door}
  ownerReferences: [{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, name: door, uid: a1}]
spec:
  replicas: 2
  selector: {matchLabels: {app: door}}
  template:
    metadata: {labels: {app: door}}
    spec:
      containers: [{name: istio-proxy, image: proxy, resources: {requests: {cpu: 300m}}}]
