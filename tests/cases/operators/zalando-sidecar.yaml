apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {name: pg}
spec:
  teamId: shop
  numberOfInstances: 2
  volume: {size: 5Gi}
  sidecars: [{name: metrics, image: metrics}]
  additionalVolumes:
    - name: scratch
      volumeSource:
        ephemeral: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 1Gi}}}}}
