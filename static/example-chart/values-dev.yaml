web:
  replicas: 1
worker:
  replicas: 0
