# Brokers keep apart by the label of their role, which a controller has as "false".
apiVersion: podfit/v1
kind: NodePool
metadata: {name: two}
spec: {instanceType: m5.xlarge, count: 2}
---
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: bus}
spec:
  kafka:
    template:
      pod:
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - topologyKey: kubernetes.io/hostname
                labelSelector: {matchLabels: {strimzi.io/broker-role: "true"}}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata: {name: data, labels: {strimzi.io/cluster: bus}}
spec:
  replicas: 3
  roles: [broker]
