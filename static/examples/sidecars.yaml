# A pod asks for the larger of its busiest init step
# and its running containers.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  replicas: 2
  selector:
    matchLabels: { app: api }
  template:
    metadata:
      labels: { app: api }
    spec:
      initContainers:
        - name: proxy
          image: example.com/shop/proxy:1.3
          restartPolicy: Always
          resources:
            requests: { cpu: 100m, memory: 64Mi }
            limits: { memory: 128Mi }
        - name: migrate
          image: example.com/shop/api:2.4
          resources:
            limits: { cpu: "1", memory: 256Mi }
      containers:
        - name: api
          image: example.com/shop/api:2.4
          resources:
            limits: { cpu: 500m, memory: 512Mi }
