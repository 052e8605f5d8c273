# An allocator may stand alone, and v1alpha1 has the autoscaler's bounds in `spec`.
apiVersion: opentelemetry.io/v1alpha1
kind: TargetAllocator
metadata: {name: alone}
spec: {replicas: 2, resources: {requests: {memory: 64Mi}}}
---
apiVersion: opentelemetry.io/v1alpha1
kind: OpenTelemetryCollector
metadata: {name: old}
spec: {minReplicas: 2, maxReplicas: 6}
