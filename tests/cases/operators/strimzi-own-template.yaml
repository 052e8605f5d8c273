# A pool's pod template replaces the Kafka's, even if it has no placement rules.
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
                labelSelector: {matchLabels: {strimzi.io/cluster: bus}}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata: {name: quorum, labels: {strimzi.io/cluster: bus}}
spec:
  replicas: 3
  roles: [controller]
  template: {pod: {terminationGracePeriodSeconds: 60}}
