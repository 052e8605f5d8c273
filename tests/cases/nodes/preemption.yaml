apiVersion: podfit/v1
kind: NodePool
metadata: {name: core}
spec: {cpu: 4, memory: 8292Mi, count: 1}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: urgent}
value: 1000
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: batch}
spec:
  replicas: 4
  selector: {matchLabels: {app: batch}}
  template:
    metadata: {labels: {app: batch}}
    spec:
      containers:
        - name: app
          image: app:1
          resources:
            requests: {cpu: 250m, memory: 2Gi}
            limits: {cpu: 250m, memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      priorityClassName: urgent
      containers:
        - name: app
          image: app:1
          resources:
            requests: {cpu: 250m, memory: 3Gi}
            limits: {cpu: 250m, memory: 3Gi}
