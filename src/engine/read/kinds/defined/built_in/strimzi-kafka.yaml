# A Kafka's own brokers and ZooKeeper are those of `v1beta2` in Strimzi 0.45.
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: strimzi-kafka}
spec:
  group: kafka.strimzi.io
  kind: Kafka
  follows: Strimzi 1.2
  pods:
    - &kafka
      name: kafka
      each: spec.kafka
      when: .replicas
      unless: &pooled metadata.annotations[strimzi.io/node-pools] = enabled
      runsAs: Pods
      replicas: .replicas
      podSpec: .template.pod
      podLabels: &podLabels [.template.pod.metadata.labels, metadata.labels]
      podAnnotations: .template.pod.metadata.annotations
      labels: &labels
        strimzi.io/cluster: "{name}"
        strimzi.io/kind: Kafka
        strimzi.io/name: "{name}-kafka"
        strimzi.io/component-type: kafka
        app.kubernetes.io/name: kafka
        app.kubernetes.io/instance: "{name}"
      containers: &brokers
        - {name: kafka, resources: .resources}
        - {name: kafka-init, role: init, when: ".rack.topologyKey | .listeners[type=nodeport]", sameAs: kafka}
      storage:
        - {when: .storage.type = persistent-claim, size: .storage.size, class: .storage.class}
        - {each: .storage.volumes, when: .type = persistent-claim, size: .size, class: .class}
    # With node pools, these two only lend their containers and template. See operators/strimzi.rs.
    - &lender
      name: kafka
      each: spec.kafka
      unless: .replicas
      replicas: 0
      podSpec: .template.pod
      podMetadata: .template.pod.metadata
      containers: *brokers
    - {<<: *lender, when: [.replicas, *pooled], unless: []}
    - <<: *kafka
      name: zookeeper
      each: spec.zookeeper
      when: []
      unless: metadata.annotations[strimzi.io/kraft] = enabled
      labels:
        <<: *labels
        strimzi.io/name: "{name}-zookeeper"
        strimzi.io/component-type: zookeeper
        app.kubernetes.io/name: zookeeper
      containers: [{name: zookeeper, resources: .resources}]
    - &single
      name: entity-operator
      each: spec.entityOperator
      when: .topicOperator | .userOperator
      runsAs: Pods
      podSpec: .template.pod
      podLabels: *podLabels
      podAnnotations: .template.pod.metadata.annotations
      labels:
        <<: *labels
        strimzi.io/name: "{name}-entity-operator"
        strimzi.io/component-type: entity-operator
        app.kubernetes.io/name: entity-operator
      containers:
        - {name: topic-operator, each: .topicOperator, resources: .resources}
        - {name: user-operator, each: .userOperator, resources: .resources}
    - &rolling
      <<: *single
      name: cruise-control
      each: spec.cruiseControl
      when: []
      runsAs: Deployment
      maxSurge: 1
      maxUnavailable: 0
      recreatedWhen: .template.deployment.deploymentStrategy = Recreate
      labels:
        <<: *labels
        strimzi.io/name: "{name}-cruise-control"
        strimzi.io/component-type: cruise-control
        app.kubernetes.io/name: cruise-control
      containers: [{name: cruise-control, resources: .resources}]
    - <<: *rolling
      name: kafka-exporter
      each: spec.kafkaExporter
      labels:
        <<: *labels
        strimzi.io/name: "{name}-kafka-exporter"
        strimzi.io/component-type: kafka-exporter
        app.kubernetes.io/name: kafka-exporter
      containers: [{name: kafka-exporter, resources: .resources}]
