web:
  replicas: 6
  resources:
    requests: { cpu: 250m }
worker:
  replicas: 4
