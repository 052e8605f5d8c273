apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PGAdmin
metadata: {name: console}
spec:
  resources: {requests: {cpu: 200m}}
  dataVolumeClaimSpec: {resources: {requests: {storage: 2Gi}}}
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: pg}
spec:
  instances:
    - name: main
      replicas: 2
      dataVolumeClaimSpec: {resources: {requests: {storage: 5Gi}}}
  userInterface:
    pgAdmin:
      resources: {requests: {cpu: 100m}}
      dataVolumeClaimSpec: {resources: {requests: {storage: 1Gi}}}
