apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: pg}
spec:
  instances:
    - name: main
      replicas: 2
      dataVolumeClaimSpec: {resources: {requests: {storage: 5Gi}}}
      volumes: {temp: {resources: {requests: {storage: 3Gi}}}}
  proxy:
    pgBouncer: {replicas: 4, resources: {}}
