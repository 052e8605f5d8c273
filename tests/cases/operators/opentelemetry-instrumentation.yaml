# Each language has its own defaults, and a side that is written keeps none of them.
apiVersion: opentelemetry.io/v1alpha1
kind: Instrumentation
metadata: {name: tracing, namespace: shop}
spec:
  java: {resources: {requests: {cpu: 300m}}}
  python: {resourceRequirements: {limits: {cpu: "2", memory: 1Gi}}}
---
apiVersion: opentelemetry.io/v1alpha1
kind: Instrumentation
metadata: {name: shared, namespace: platform}
spec:
  dotnet: {resourceRequirements: {requests: {cpu: 70m, memory: 70Mi}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: cart
  namespace: shop
  annotations:
    instrumentation.opentelemetry.io/inject-java: "true"
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: search
  namespace: shop
  annotations:
    instrumentation.opentelemetry.io/inject-python: tracing
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: front
  namespace: shop
  annotations:
    instrumentation.opentelemetry.io/inject-nodejs: "True"
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: billing
  namespace: shop
  annotations:
    instrumentation.opentelemetry.io/inject-dotnet: platform/shared
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: edge
  namespace: shop
  annotations:
    instrumentation.opentelemetry.io/inject-apache-httpd: "true"
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: queue
  namespace: shop
  annotations:
    instrumentation.opentelemetry.io/inject-go: "true"
    instrumentation.opentelemetry.io/otel-go-auto-target-exe: /app
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
