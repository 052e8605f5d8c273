# An autoscaler counts shards. Each shard of a VMAgent surges by itself.
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: server}
spec: {replicas: 2}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: server}
spec:
  scaleTargetRef: {apiVersion: monitoring.coreos.com/v1, kind: Prometheus, name: server}
  minReplicas: 2
  maxReplicas: 5
---
apiVersion: monitoring.coreos.com/v1alpha1
kind: PrometheusAgent
metadata: {name: scraper}
spec: {replicas: 3, shards: 3}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: scraper}
spec:
  scaleTargetRef: {apiVersion: monitoring.coreos.com/v1alpha1, kind: PrometheusAgent, name: scraper}
  minReplicas: 2
  maxReplicas: 5
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAgent
metadata: {name: relay}
spec: {replicaCount: 2}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: relay}
spec:
  scaleTargetRef: {apiVersion: operator.victoriametrics.com/v1beta1, kind: VMAgent, name: relay}
  minReplicas: 2
  maxReplicas: 5
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAgent
metadata: {name: wide}
spec: {replicaCount: 5, shardCount: 3}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAgent
metadata: {name: bounded}
spec: {replicaCount: 4, shardCount: 3, rollingUpdate: {maxSurge: 3}}
