apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: shop}
spec:
  template:
    metadata:
      annotations: {queue.sidecar.serving.knative.dev/resource-percentage: "10"}
    spec:
      initContainers: [{image: setup}]
      containers:
      - {image: helper, ports: [], resources: {requests: {cpu: 900m}}}
      - {image: app, ports: [{containerPort: 8080}], resources: {requests: {cpu: 337m}}}
