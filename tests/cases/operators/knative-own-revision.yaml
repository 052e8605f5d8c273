apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: shop}
spec:
  template:
    metadata: {name: shop-green}
    spec: {containers: [{image: app}]}
  traffic: [{revisionName: shop-green, percent: 50}, {latestRevision: true, percent: 50}]
