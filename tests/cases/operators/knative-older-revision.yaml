# The older revision runs too, at sizes that are not in the input.
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: shop}
spec:
  template:
    metadata: {name: shop-green}
    spec: {containers: [{image: app}]}
  traffic: [{revisionName: shop-green, percent: 10}, {revisionName: shop-blue, percent: 90}]
