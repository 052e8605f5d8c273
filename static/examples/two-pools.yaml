# The cure for an overcommitted node: monitoring moves to a
# tainted Spot pool of its own. NodePool is podfit's short
# form for nodes, and the prices are made up.
apiVersion: podfit/v1
kind: NodePool
metadata:
  name: core
spec:
  instanceType: t3.medium
  count: 2
  zones: 2
  price: 0.05
---
apiVersion: podfit/v1
kind: NodePool
metadata:
  name: monitoring
spec:
  instanceType: t3.large
  count: 2
  zones: 2
  labels: { workload: monitoring }
  taints: ["workload=monitoring:NoSchedule"]
  spot: true
  price: 0.10
  spotPrice: 0.03
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: log-agent
spec:
  selector:
    matchLabels: { app: log-agent }
  template:
    metadata:
      labels: { app: log-agent }
    spec:
      # An agent belongs on every node, whatever taints
      # come later.
      tolerations:
        - operator: Exists
      containers:
        - name: log-agent
          image: example/log-agent:1
          resources:
            requests: { cpu: 50m, memory: 64Mi }
            limits: { memory: 192Mi }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ingress
spec:
  replicas: 1
  selector:
    matchLabels: { app: ingress }
  template:
    metadata:
      labels: { app: ingress }
    spec:
      containers:
        - name: ingress
          image: example/ingress:1
          resources:
            requests: { cpu: 100m, memory: 192Mi }
            limits: { memory: 384Mi }
---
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
          image: example/api:1
          resources:
            requests: { cpu: 250m, memory: 384Mi }
            limits: { memory: 768Mi }
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: prometheus
spec:
  replicas: 1
  selector:
    matchLabels: { app: prometheus }
  template:
    metadata:
      labels: { app: prometheus }
    spec:
      # The toleration lets it in, and the selector keeps
      # it there.
      tolerations:
        - { key: workload, value: monitoring, effect: NoSchedule }
      nodeSelector: { workload: monitoring }
      containers:
        - name: prometheus
          image: example/prometheus:1
          resources:
            requests: { cpu: 300m, memory: 3Gi }
            limits: { memory: 4Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: grafana
spec:
  replicas: 1
  selector:
    matchLabels: { app: grafana }
  template:
    metadata:
      labels: { app: grafana }
    spec:
      tolerations:
        - { key: workload, value: monitoring, effect: NoSchedule }
      nodeSelector: { workload: monitoring }
      containers:
        - name: grafana
          image: example/grafana:1
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 512Mi }
