apiVersion: serving.knative.dev/v1
kind: Route
metadata: {name: shop}
spec: {traffic: [{revisionName: shop-blue, percent: 100}]}
