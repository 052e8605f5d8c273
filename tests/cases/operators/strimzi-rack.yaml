# With a rack, a broker has an init container of its own size.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: bus}
spec:
  kafka:
    rack: {topologyKey: topology.kubernetes.io/zone}
  cruiseControl: {}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata: {name: data, labels: {strimzi.io/cluster: bus}}
spec:
  replicas: 3
  roles: [controller, broker]
  resources: {requests: {cpu: "2"}}
  storage:
    type: jbod
    volumes: [{id: 0, type: persistent-claim, size: 20Gi}, {id: 1, type: persistent-claim, size: 5Gi}]
