apiVersion: podfit/v1
kind: NodePool
metadata: {name: two}
spec: {instanceType: m5.xlarge, count: 2}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {name: bus, annotations: {strimzi.io/node-pools: enabled, strimzi.io/kraft: enabled}}
spec:
  kafka:
    template:
      pod:
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - topologyKey: kubernetes.io/hostname
                labelSelector: {matchLabels: {strimzi.io/name: bus-kafka}}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata: {name: brokers, labels: {strimzi.io/cluster: bus}}
spec: {replicas: 3}
