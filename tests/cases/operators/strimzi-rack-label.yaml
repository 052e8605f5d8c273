# Brokers and Connect need nodes with the rack's label. Controllers do not.
apiVersion: podfit/v1
kind: NodePool
metadata: {name: pool}
spec: {instanceType: m5.xlarge, count: 2}
---
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: bus}
spec: {kafka: {rack: {topologyKey: example.org/rack}}}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata: {name: quorum, labels: {strimzi.io/cluster: bus}}
spec: {replicas: 2, roles: [controller]}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata: {name: data, labels: {strimzi.io/cluster: bus}}
spec: {replicas: 2, roles: [broker], template: {pod: {terminationGracePeriodSeconds: 60}}}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnect
metadata: {name: link}
spec: {replicas: 1, rack: {topologyKey: example.org/rack}}
