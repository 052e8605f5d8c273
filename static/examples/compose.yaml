# To Compose, 512m is 512Mi. To Kubernetes it is half a
# byte.
services:
  api:
    image: shop/api:1.4
    deploy:
      replicas: 2
      resources:
        reservations: {cpus: "0.25", memory: 256m}
        limits: {cpus: "1", memory: 512m}
  db:
    image: postgres:17
    cpu_shares: 512
    mem_reservation: 1g
    mem_limit: ${DB_MEMORY:-1.5g}
