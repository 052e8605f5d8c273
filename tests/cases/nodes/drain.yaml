apiVersion: podfit/v1
kind: NodePool
metadata: {name: core}
spec: {cpu: 4, memory: 8292Mi, count: 3}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: db}
spec:
  replicas: 2
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers:
        - name: app
          image: app:1
          resources:
            requests: {cpu: 250m, memory: 2Gi}
            limits: {cpu: 250m, memory: 2Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: db}
spec:
  minAvailable: 2
  selector: {matchLabels: {app: db}}
