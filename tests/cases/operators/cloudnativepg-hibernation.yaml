apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: pg, annotations: {cnpg.io/hibernation: "on"}}
spec:
  instances: 3
  storage: {size: 5Gi}
