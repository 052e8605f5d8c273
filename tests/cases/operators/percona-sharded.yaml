apiVersion: psmdb.percona.com/v1
kind: PerconaServerMongoDB
metadata: {name: mongo}
spec:
  replsets:
    - name: rs0
      size: 3
      volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 10Gi}}}}
      resources: {requests: {cpu: "1"}}
  sharding:
    enabled: true
    configsvrReplSet:
      size: 3
      volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 2Gi}}}}
    mongos: {size: 2, resources: {requests: {cpu: 500m}}}
  logcollector: {enabled: true, resources: {requests: {cpu: 50m}}}
