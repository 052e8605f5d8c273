# The toleration lets the pod onto the batch node. Add
# `nodeSelector: {pool: batch}` to keep it there.
apiVersion: v1
kind: Pod
metadata: {name: report}
spec:
  tolerations:
  - {key: pool, value: batch, effect: NoSchedule}
  containers:
  - name: app
    image: report:1
    resources:
      requests: {cpu: "1", memory: 1Gi}
      limits: {memory: 1Gi}
---
apiVersion: v1
kind: Node
metadata: {name: web-1, labels: {pool: web}}
status: {allocatable: {cpu: "8", memory: 16Gi, pods: "110"}}
---
apiVersion: v1
kind: Node
metadata: {name: batch-1, labels: {pool: batch}}
spec:
  taints: [{key: pool, value: batch, effect: NoSchedule}]
status: {allocatable: {cpu: "4", memory: 8Gi, pods: "110"}}
