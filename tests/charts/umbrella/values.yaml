replicas: 2
memoryLimitMi: 512
resources:
  requests:
    cpu: 100m
    memory: 128Mi
sidecars:
  - name: proxy
    resources: {requests: {cpu: 10m}}
unset: null
small: kept
global:
  registry: example.com
  labels: {team: shop}
cache:
  memory: 96Mi
  service: {type: null}
sessions:
  enabled: false
tags:
  backend: false
