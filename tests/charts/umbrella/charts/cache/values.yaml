memory: 64Mi
cpu: 50m
service: {port: 6379, type: ClusterIP}
metrics: {enabled: false}
exports:
  sizes: {small: 1Gi, large: 4Gi}
global:
  registry: overridden
  labels: {tier: cache}
