apiVersion: psmdb.percona.com/v1
kind: PerconaServerMongoDB
metadata: {name: mongo}
spec:
  replsets:
    - name: rs0
      size: 3
      volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 10Gi}}}}
      sidecarPVCs:
        - metadata: {name: audit}
          spec: {resources: {requests: {storage: 2Gi}}}
      nonvoting: {enabled: true, size: 2}
      hidden: {enabled: true, size: 1, volumeSpec: {emptyDir: {}}}
