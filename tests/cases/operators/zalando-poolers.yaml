apiVersion: podfit/v1
kind: NodePool
metadata: {name: pool}
spec:
  instanceType: m5.xlarge
  count: 2
  taints: [{key: db, effect: NoSchedule}]
---
apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {name: pg}
spec:
  teamId: shop
  numberOfInstances: 2
  volume: {size: 5Gi}
  tolerations: [{key: db, operator: Exists}]
  enableReplicaConnectionPooler: true
  connectionPooler: {numberOfInstances: 0}
