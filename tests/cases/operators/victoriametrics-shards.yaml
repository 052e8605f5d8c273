# An agent's autoscaler counts shards, and each shard surges by itself.
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAgent
metadata: {name: scaled}
spec:
  statefulMode: true
  replicaCount: 2
  shardCount: 3
  hpa: {minReplicas: 3, maxReplicas: 5}
  claimTemplates: [{spec: {resources: {requests: {storage: 4Gi}}}}]
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAgent
metadata: {name: rolled}
spec: {shardCount: 4}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAgent
metadata: {name: unsharded}
spec: {shardCount: 0, replicaCount: 2}
