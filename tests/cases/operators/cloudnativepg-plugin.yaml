apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: pg}
spec:
  instances: 2
  storage: {size: 5Gi}
  plugins: [{name: archiver.example.org}]
