# On the host's network a node holds one pod. No shards means one.
apiVersion: podfit/v1
kind: NodePool
metadata: {name: two}
spec: {instanceType: m5.xlarge, count: 2}
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: main}
spec: {replicas: 3, shards: 0, hostNetwork: true}
---
apiVersion: monitoring.coreos.com/v1
kind: Alertmanager
metadata: {name: main}
spec: {replicas: 3, hostNetwork: true}
