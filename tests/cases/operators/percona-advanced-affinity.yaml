apiVersion: podfit/v1
kind: NodePool
metadata: {name: two}
spec: {instanceType: m5.xlarge, count: 2}
---
apiVersion: psmdb.percona.com/v1
kind: PerconaServerMongoDB
metadata: {name: mongo}
spec:
  replsets:
    - name: rs0
      size: 3
      affinity:
        advanced:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - topologyKey: kubernetes.io/hostname
                labelSelector: {matchLabels: {app.kubernetes.io/instance: mongo}}
