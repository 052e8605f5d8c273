replicas: 5
resources:
  requests:
    cpu: null
  limits:
    memory: 512m
extra: null
---
sessions:
  enabled: true
  cpu: null
  metrics: {enabled: true}
global:
  labels: {env: production}
