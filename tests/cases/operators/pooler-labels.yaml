apiVersion: podfit/v1
kind: NodePool
metadata: {name: pool}
spec:
  instanceType: m5.xlarge
  count: 2
---
apiVersion: postgresql.cnpg.io/v1
kind: Pooler
metadata: {name: front}
spec:
  cluster: {name: pg}
  instances: 3
  template:
    spec:
      containers: []
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector: {matchLabels: {cnpg.io/cluster: pg, app.kubernetes.io/component: pooler}}
