# Which pods the webhook leaves alone.
apiVersion: v1
kind: Namespace
metadata:
  name: traced
  annotations: {instrumentation.opentelemetry.io/inject-java: "true"}
---
apiVersion: opentelemetry.io/v1alpha1
kind: Instrumentation
metadata: {name: one, namespace: crowded}
spec: {}
---
apiVersion: opentelemetry.io/v1alpha1
kind: Instrumentation
metadata: {name: two, namespace: crowded}
spec: {}
---
apiVersion: v1
kind: Pod
metadata:
  name: inheriting
  namespace: traced
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: refusing
  namespace: traced
  annotations:
    instrumentation.opentelemetry.io/inject-java: "False"
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: unsure
  namespace: crowded
  annotations:
    instrumentation.opentelemetry.io/inject-java: "true"
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: settings-only
  namespace: shop
  annotations:
    instrumentation.opentelemetry.io/inject-sdk: "true"
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: unnamed
  namespace: shop
  annotations:
    instrumentation.opentelemetry.io/inject-java: "true"
    instrumentation.opentelemetry.io/inject-nodejs: "true"
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: named
  namespace: shop
  annotations:
    instrumentation.opentelemetry.io/inject-java: "true"
    instrumentation.opentelemetry.io/inject-nodejs: "true"
    instrumentation.opentelemetry.io/java-container-names: app
    instrumentation.opentelemetry.io/nodejs-container-names: absent
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 20m, memory: 32Mi}}}]}
---
apiVersion: opentelemetry.io/v1alpha1
kind: Instrumentation
metadata: {name: only, namespace: traced}
spec: {java: {resources: {claims: [{name: a}]}}}
---
apiVersion: opentelemetry.io/v1alpha1
kind: Instrumentation
metadata: {name: only, namespace: shop}
spec: {java: {resources: {claims: [{name: a}]}}}
