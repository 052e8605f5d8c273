# Its roles, and what it takes from its Kafka, are in operators/strimzi.rs.
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: strimzi-node-pool}
spec:
  group: kafka.strimzi.io
  kind: KafkaNodePool
  follows: Strimzi 1.2
  pods:
    - runsAs: Pods
      replicas: .replicas
      podSpec: .template.pod
      podLabels: [.template.pod.metadata.labels, metadata.labels]
      podAnnotations: .template.pod.metadata.annotations
      labels:
        strimzi.io/kind: Kafka
        strimzi.io/component-type: kafka
        strimzi.io/pool-name: "{name}"
        app.kubernetes.io/name: kafka
      containers:
        - {name: kafka, resources: .resources}
      storage:
        - {when: .storage.type = persistent-claim, size: .storage.size, class: .storage.class}
        - {each: .storage.volumes, when: .type = persistent-claim, size: .size, class: .class}
