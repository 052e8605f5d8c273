# One application under three namespaces' quotas.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
  namespace: dev
spec:
  hard:
    pods: "5"
    requests.cpu: "1"
    requests.memory: 1Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
  namespace: dev
spec:
  replicas: 1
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
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 512Mi }
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
  namespace: staging
spec:
  hard:
    pods: "10"
    requests.cpu: "2"
    requests.memory: 1536Mi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
  namespace: staging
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
            requests: { cpu: 250m, memory: 512Mi }
            limits: { memory: 512Mi }
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
  namespace: prod
spec:
  hard:
    pods: "30"
    requests.cpu: "12"
    requests.memory: 24Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
  namespace: prod
spec:
  replicas: 8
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
            requests: { cpu: 500m, memory: 1Gi }
            limits: { memory: 1Gi }
