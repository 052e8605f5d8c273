# Each enabled component with `resources` is taken for a
# workload.
replicaCount: 2
image: {repository: shop, tag: "1.4"}
resources:
  requests: {cpu: 250m, memory: 256Mi}
  limits: {memory: 256Mi}
autoscaling: {enabled: true, minReplicas: 2, maxReplicas: 6}

worker:
  replicas: 3
  resources:
    requests: {cpu: 200m, memory: 512Mi}
    limits: {memory: 512Mi}

metrics:
  enabled: false
  resources:
    requests: {cpu: 1, memory: 1Gi}
