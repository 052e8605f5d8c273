# Common slips. One click applies each fix.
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
      containers:
        - name: api
          image: example.com/shop/api:2.4
          resources:
            requests:
              cpu: 250m
              memory: 512m
            limits:
              memory: 1GB
        - name: metrics
          image: example.com/shop/metrics:1.0
          resources:
            requests:
              cpu: 100
              memory: 128Mi
            limits:
              memory: 64Mi
