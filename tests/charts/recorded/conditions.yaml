# helm template umbrella --set cache.enabled=true,global.cache=false,cache.metrics.enabled=true,cache.memory=null --kube-version 1.30.2-gke.7
---
# Source: umbrella/templates/values.yaml
apiVersion: v1
kind: Namespace
metadata:
  name: default

---
# Source: umbrella/charts/cache/charts/metrics/templates/config.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: release-name-metrics
data:
  values: "{\"enabled\":true,\"global\":{\"cache\":false,\"labels\":{\"team\":\"shop\",\"tier\":\"cache\"},\"registry\":\"example.com\"}}"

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
  values: "{\"cache\":{\"cpu\":\"50m\",\"enabled\":true,\"exports\":{\"sizes\":{\"large\":\"4Gi\",\"small\":\"1Gi\"}},\"global\":{\"cache\":false,\"labels\":{\"team\":\"shop\",\"tier\":\"cache\"},\"registry\":\"example.com\"},\"metrics\":{\"enabled\":true,\"global\":{\"cache\":false,\"labels\":{\"team\":\"shop\",\"tier\":\"cache\"},\"registry\":\"example.com\"}},\"service\":{\"port\":6379}},\"global\":{\"cache\":false,\"labels\":{\"team\":\"shop\"},\"registry\":\"example.com\"},\"imported\":{\"cache\":{\"port\":6379}},\"large\":\"4Gi\",\"memoryLimitMi\":512,\"replicas\":2,\"resources\":{\"requests\":{\"cpu\":\"100m\",\"memory\":\"128Mi\"}},\"sessions\":{\"enabled\":false},\"shared\":{\"global\":{\"cache\":false,\"labels\":{\"team\":\"shop\"},\"registry\":\"example.com\"}},\"sidecars\":[{\"name\":\"proxy\",\"resources\":{\"requests\":{\"cpu\":\"10m\"}}}],\"small\":\"kept\",\"tags\":{\"backend\":false},\"unlisted\":{\"global\":{\"cache\":false,\"labels\":{\"team\":\"shop\"},\"registry\":\"example.com\"}}}"
  subcharts: cache shared unlisted
  dependencies: "shared cache "
  kubernetes: v1.30.2-gke.7 v1.30.2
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
          memory: "32Mi"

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
