# Its brokers are in pools that the input lacks.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: bus}
spec:
  kafka:
    version: 4.3.1
  entityOperator: {topicOperator: {}}
