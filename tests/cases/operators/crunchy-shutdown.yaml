apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: pg}
spec:
  shutdown: true
  instances:
    - name: main
      replicas: 2
      dataVolumeClaimSpec: {resources: {requests: {storage: 5Gi}}}
