apiVersion: podfit/v1
kind: NodePool
metadata: {name: pool}
spec:
  instanceType: m5.xlarge
  count: 2
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: pg}
spec:
  instances:
    - name: main
      replicas: 2
      dataVolumeClaimSpec: {resources: {requests: {storage: 5Gi}}}
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector: {matchLabels: {postgres-operator.crunchydata.com/cluster: pg}}
  backups:
    pgbackrest:
      repos:
        - name: repo1
          volume: {volumeClaimSpec: {resources: {requests: {storage: 9Gi}}}}
