# Each pod has a collector of 50m and 64Mi, and the head has a claim of 1Gi.
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: logged}
spec:
  historyServerOptions: {collectorOptions: {image: collector}}
  gcsFaultToleranceOptions: {backend: rocksdb}
  tlsOptions: {enabled: true}
  headGroupSpec:
    template: {spec: {containers: [{name: ray, resources: {requests: {cpu: "1", memory: 1Gi}}}]}}
  workerGroupSpecs:
    - groupName: small
      replicas: 2
      template: {spec: {containers: [{name: ray, resources: {requests: {cpu: "1", memory: 1Gi}}}]}}
