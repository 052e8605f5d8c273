# Pools replace a count that is left over in the Kafka.
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {name: bus}
spec:
  kafka:
    replicas: 5
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata: {name: data, labels: {strimzi.io/cluster: bus}}
spec:
  replicas: 3
  roles: [controller, broker]
