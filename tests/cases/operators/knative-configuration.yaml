apiVersion: serving.knative.dev/v1
kind: Configuration
metadata: {name: fn}
spec:
  template:
    metadata: {annotations: {autoscaling.knative.dev/min-scale: "2"}}
    spec:
      containers: [{image: fn, resources: {requests: {cpu: 100m}}}]
