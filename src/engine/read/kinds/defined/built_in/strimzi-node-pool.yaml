apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: strimzi-node-pool}
spec:
  group: kafka.strimzi.io
  kind: KafkaNodePool
  follows: Strimzi 0.45
  pods:
    - runsAs: Pods
      replicas: .replicas
      podSpec: .template.pod
      podMetadata: .template.pod.metadata
      labels: {strimzi.io/kind: Kafka, strimzi.io/pool-name: "{name}"}
      podLabels: metadata.labels
      containers: [{name: kafka, resources: .resources}]
      storage:
        - {when: .storage.type = persistent-claim, size: .storage.size, class: .storage.class}
        - {each: .storage.volumes, when: .type = persistent-claim, size: .size, class: .class}
