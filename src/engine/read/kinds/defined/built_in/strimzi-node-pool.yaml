# What it takes from its Kafka is in operators/strimzi.rs.
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: strimzi-node-pool}
spec:
  group: kafka.strimzi.io
  kind: KafkaNodePool
  follows: Strimzi 1.2
  pods:
    - &pool
      when: .roles[1]
      runsAs: Pods
      replicas: .replicas
      podSpec: .template.pod
      podLabels: [.template.pod.metadata.labels, metadata.labels]
      podAnnotations: .template.pod.metadata.annotations
      labels: &labels
        strimzi.io/kind: Kafka
        strimzi.io/component-type: kafka
        strimzi.io/pool-name: "{name}"
        strimzi.io/broker-role: "true"
        strimzi.io/controller-role: "true"
        app.kubernetes.io/name: kafka
      containers:
        - {name: kafka, resources: .resources}
        # A mark for strimzi.rs, which takes it out again.
        - {name: own-template, when: .template.pod}
      storage:
        - {when: .storage.type = persistent-claim, size: .storage.size, class: .storage.class}
        - {each: .storage.volumes, when: .type = persistent-claim, size: .size, class: .class}
    - <<: *pool
      when: &controller .roles[0] = controller
      unless: .roles[1]
      labels: {<<: *labels, strimzi.io/broker-role: "false"}
    - <<: *pool
      when: []
      unless: [*controller, ".roles[1]"]
      labels: {<<: *labels, strimzi.io/controller-role: "false"}
