# One volume is in a zone that has no node, and one is bound by its claim's volumeName.
apiVersion: podfit/v1
kind: NodePool
metadata: {name: main}
spec:
  instanceType: m6i.large
  count: 2
  zones: [eu-west-1a, eu-west-1b]
  agents: [aws-node=50m, {name: watcher, cpu: 200m, memory: 256Mi}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: ledger, namespace: shop}
spec:
  replicas: 2
  selector: {matchLabels: {app: ledger}}
  template:
    metadata: {labels: {app: ledger}}
    spec:
      containers: [{name: db, image: db, resources: {requests: {cpu: 500m, memory: 1Gi}, limits: {memory: 1Gi}}}]
  volumeClaimTemplates:
  - metadata: {name: records}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: records-ledger-0, namespace: shop}
spec: {accessModes: [ReadWriteOnce], volumeName: first, resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: first}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-1}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions: [{key: topology.ebs.csi.aws.com/zone, operator: In, values: [eu-west-1b]}]
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: second
  labels: {topology.kubernetes.io/zone: eu-west-1c}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-2}
  claimRef: {namespace: shop, name: records-ledger-1}
