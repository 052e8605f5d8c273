apiVersion: podfit/v1
kind: NodePool
metadata: {name: pool}
spec: {instanceType: m5.xlarge, count: 2}
---
apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
metadata: {name: ported}
spec: {replicas: 3, ports: [{name: otlp, port: 4317, hostPort: 4317}]}
---
apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
metadata: {name: apart}
spec:
  replicas: 3
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: kubernetes.io/hostname
          labelSelector: {matchLabels: {app.kubernetes.io/instance: default.apart}}
---
apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
metadata: {name: scaled}
spec: {mode: statefulset, targetAllocator: {enabled: true}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: scaled}
spec:
  scaleTargetRef: {apiVersion: opentelemetry.io/v1beta1, kind: OpenTelemetryCollector, name: scaled}
  minReplicas: 2
  maxReplicas: 5
