# The operator's own budget holds an only instance on its node.
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: lone}
spec: {instances: 1, storage: {size: 1Gi}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: paired}
spec: {instances: 2, storage: {size: 1Gi}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: unguarded}
spec: {instances: 1, enablePDB: False, storage: {size: 1Gi}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: serviced}
spec: {instances: 1, nodeMaintenanceWindow: {inProgress: true}, storage: {size: 1Gi}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: mended}
spec: {instances: 1, storage: {size: 1Gi}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: mended}
spec: {instances: 1, enablePDB: false, storage: {size: 1Gi}}
