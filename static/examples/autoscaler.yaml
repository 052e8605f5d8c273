# The autoscaler's 70% is a share of both containers'
# requests.
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 3
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      containers:
      - name: app
        image: api:1
        resources:
          requests: {cpu: 500m, memory: 512Mi}
          limits: {memory: 512Mi}
      - name: proxy
        image: proxy:1
        resources:
          requests: {cpu: 100m, memory: 64Mi}
          limits: {memory: 64Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: api}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
  minReplicas: 3
  maxReplicas: 10
  metrics:
  - type: Resource
    resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}
