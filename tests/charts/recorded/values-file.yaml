# helm template umbrella --values production.yaml --namespace shop
---
# Source: umbrella/templates/values.yaml
apiVersion: v1
kind: Namespace
metadata:
  name: shop

---
# Source: umbrella/charts/sessions/charts/metrics/templates/config.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: release-name-metrics
data:
  values: "{\"enabled\":true,\"global\":{\"labels\":{\"env\":\"production\",\"team\":\"shop\",\"tier\":\"cache\"},\"registry\":\"example.com\"}}"

---
# Source: umbrella/charts/unlisted/templates/config.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: release-name-unlisted
data:
  values: "{\"global\":{\"labels\":{\"env\":\"production\",\"team\":\"shop\"},\"registry\":\"example.com\"}}"

---
# Source: umbrella/templates/values.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: release-name-umbrella
data:
  values: "{\"cache\":{\"cpu\":\"50m\",\"exports\":{\"sizes\":{\"large\":\"4Gi\",\"small\":\"1Gi\"}},\"global\":{\"labels\":{\"env\":\"production\",\"team\":\"shop\",\"tier\":\"cache\"},\"registry\":\"example.com\"},\"memory\":\"96Mi\",\"metrics\":{\"enabled\":false},\"service\":{\"port\":6379,\"type\":\"ClusterIP\"}},\"extra\":null,\"global\":{\"labels\":{\"env\":\"production\",\"team\":\"shop\"},\"registry\":\"example.com\"},\"imported\":{\"cache\":{\"port\":6379}},\"large\":\"4Gi\",\"memoryLimitMi\":512,\"replicas\":5,\"resources\":{\"limits\":{\"memory\":\"512m\"},\"requests\":{\"memory\":\"128Mi\"}},\"sessions\":{\"enabled\":true,\"exports\":{\"sizes\":{\"large\":\"4Gi\",\"small\":\"1Gi\"}},\"global\":{\"labels\":{\"env\":\"production\",\"team\":\"shop\",\"tier\":\"cache\"},\"registry\":\"example.com\"},\"memory\":\"64Mi\",\"metrics\":{\"enabled\":true,\"global\":{\"labels\":{\"env\":\"production\",\"team\":\"shop\",\"tier\":\"cache\"},\"registry\":\"example.com\"}},\"service\":{\"port\":6379,\"type\":\"ClusterIP\"}},\"shared\":{\"global\":{\"labels\":{\"env\":\"production\",\"team\":\"shop\"},\"registry\":\"example.com\"}},\"sidecars\":[{\"name\":\"proxy\",\"resources\":{\"requests\":{\"cpu\":\"10m\"}}}],\"small\":\"kept\",\"tags\":{\"backend\":false},\"unlisted\":{\"global\":{\"labels\":{\"env\":\"production\",\"team\":\"shop\"},\"registry\":\"example.com\"}}}"
  subcharts: cache sessions shared unlisted
  dependencies: "shared cache sessions "
  kubernetes: v1.36.0 v1.36.0
---
# Source: umbrella/charts/cache/templates/pod.yaml
apiVersion: v1
kind: Pod
metadata:
  name: release-name-cache
  annotations:
    owner: umbrella
    template: umbrella/charts/cache/templates/pod.yaml
spec:
  containers:
    - name: cache
      resources:
        requests:
          cpu: "50m"
          memory: "96Mi"

---
# Source: umbrella/charts/sessions/templates/pod.yaml
apiVersion: v1
kind: Pod
metadata:
  name: release-name-sessions
  annotations:
    owner: umbrella
    template: umbrella/charts/sessions/templates/pod.yaml
spec:
  containers:
    - name: cache
      resources:
        requests:
          cpu: ""
          memory: "64Mi"

---
# Source: umbrella/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: release-name-umbrella
  namespace: shop
spec:
  replicas: 5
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
            limits:
              memory: 512m
            requests:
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
  name: test
  annotations:
    helm.sh/hook: test
---
# Source: umbrella/templates/tests/hooks.yaml
apiVersion: v1
kind: Pod
metadata:
  name: pre-install
  annotations:
    helm.sh/hook: pre-install, Pre-Upgrade
