# A backup needs a licence or an accepted EULA. An emptyDir wins over a claim.
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMCluster
metadata: {name: main}
spec:
  requestsLoadBalancer: {enabled: true}
  vmstorage: {replicaCount: 2, vmBackup: {acceptEULA: true}}
  vmselect:
    storage: {emptyDir: {}, volumeClaimTemplate: {spec: {resources: {requests: {storage: 4Gi}}}}}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMSingle
metadata: {name: unlicensed}
spec: {vmBackup: {destination: somewhere}}
