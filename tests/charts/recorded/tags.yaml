# helm template umbrella --set tags.async=true,global.cache=false --skip-tests --include-crds
---
# Source: umbrella/crds/widgets.yaml
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com

---
# Source: umbrella/templates/values.yaml
apiVersion: v1
kind: Namespace
metadata:
  name: default

---
# Source: umbrella/charts/queue/templates/config.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: release-name-queue
data:
  values: "{\"global\":{\"cache\":false,\"labels\":{\"team\":\"shop\"},\"registry\":\"example.com\"}}"

---
# Source: umbrella/charts/unlisted/templates/config.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: release-name-unlisted
data:
  values: "{\"global\":{\"cache\":false,\"labels\":{\"team\":\"shop\"},\"registry\":\"example.com\"}}"

---
# Source: umbrella/templates/values.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: release-name-umbrella
data:
  values: "{\"cache\":{\"memory\":\"96Mi\",\"service\":{}},\"global\":{\"cache\":false,\"labels\":{\"team\":\"shop\"},\"registry\":\"example.com\"},\"memoryLimitMi\":512,\"queue\":{\"global\":{\"cache\":false,\"labels\":{\"team\":\"shop\"},\"registry\":\"example.com\"}},\"replicas\":2,\"resources\":{\"requests\":{\"cpu\":\"100m\",\"memory\":\"128Mi\"}},\"sessions\":{\"enabled\":false},\"shared\":{\"global\":{\"cache\":false,\"labels\":{\"team\":\"shop\"},\"registry\":\"example.com\"}},\"sidecars\":[{\"name\":\"proxy\",\"resources\":{\"requests\":{\"cpu\":\"10m\"}}}],\"small\":\"kept\",\"tags\":{\"async\":true,\"backend\":false},\"unlisted\":{\"global\":{\"cache\":false,\"labels\":{\"team\":\"shop\"},\"registry\":\"example.com\"}}}"
  subcharts: queue shared unlisted
  dependencies: "shared queue "
  kubernetes: v1.36.0 v1.36.0
---
# Source: umbrella/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: release-name-umbrella
  namespace: default
spec:
  replicas: 2
  template:
    spec:
      initContainers:
        - name: wait
          resources:
            requests:
              cpu: 5m
            limits:
              memory: 512Mi
      containers:
        - name: app
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
        - name: proxy
          resources:
            requests:
              cpu: 10m

---
# Source: umbrella/templates/values.yaml
# Only a comment.
---
# Source: umbrella/templates/tests/hooks.yaml
apiVersion: v1
kind: Pod
metadata:
  name: pre-install
  annotations:
    helm.sh/hook: pre-install, Pre-Upgrade
