apiVersion: podfit/v1
kind: NodePool
metadata: {name: two}
spec: {instanceType: m5.xlarge, count: 2}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: pg}
spec:
  instances: 3
  storage: {size: 1Gi}
  affinity:
    additionalPodAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: kubernetes.io/hostname
          labelSelector: {matchLabels: {cnpg.io/cluster: pg}}
