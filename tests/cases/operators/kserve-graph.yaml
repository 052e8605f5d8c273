# Routers have 100m and 100Mi. On Knative, one also has a queue-proxy and rolls side by side.
apiVersion: serving.kserve.io/v1alpha1
kind: InferenceGraph
metadata: {name: chain}
spec:
  minReplicas: 2
---
apiVersion: serving.kserve.io/v1alpha1
kind: InferenceGraph
metadata: {name: plain, annotations: {serving.kserve.io/deploymentMode: Standard}}
spec:
  resources: {requests: {cpu: 300m}}
