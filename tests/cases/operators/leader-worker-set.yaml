# Groups of 4 pods: 3 at rest, 5 at the autoscaler's maximum, and 2 more in a rollout.
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: llm}
spec:
  replicas: 3
  rolloutStrategy: {rollingUpdateConfiguration: {maxSurge: 2}}
  leaderWorkerTemplate:
    size: 4
    leaderTemplate: {spec: {containers: [{name: a, image: a, resources: {requests: {cpu: "1"}}}]}}
    workerTemplate: {spec: {containers: [{name: a, image: a, resources: {requests: {cpu: "1"}}}]}}
    volumeClaimTemplates:
      - {metadata: {name: cache}, spec: {resources: {requests: {storage: 10Gi}}}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: llm}
spec:
  minReplicas: 3
  maxReplicas: 5
  scaleTargetRef: {apiVersion: leaderworkerset.x-k8s.io/v1, kind: LeaderWorkerSet, name: llm}
