# The operator takes 0 for unset, and puts its default there.
apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {name: pg}
spec:
  teamId: shop
  numberOfInstances: 2
  volume: {size: 5Gi}
  resources: {limits: {cpu: "0"}}
  sidecars: [{name: exporter, image: exporter, resources: {requests: {cpu: "0", memory: 50Mi}}}]
  enableConnectionPooler: true
  connectionPooler: {numberOfInstances: 1, resources: {requests: {cpu: "0"}}}
