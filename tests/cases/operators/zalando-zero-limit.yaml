apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {name: pg}
spec:
  teamId: shop
  numberOfInstances: 2
  volume: {size: 5Gi}
  resources: {limits: {cpu: "0"}}
