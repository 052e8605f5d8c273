# A VMSingle has one claim at any count. A claim of that name in the input is the same one.
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMSingle
metadata: {name: pair}
spec: {replicaCount: 2, storage: {resources: {requests: {storage: 10Gi}}}}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMSingle
metadata: {name: stopped}
spec: {replicaCount: 0, storage: {resources: {requests: {storage: 5Gi}}}}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMSingle
metadata: {name: bare}
spec: {}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: vmsingle-grown}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 100Gi}}}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMSingle
metadata: {name: grown}
spec: {storage: {resources: {requests: {storage: 1Gi}}}}
