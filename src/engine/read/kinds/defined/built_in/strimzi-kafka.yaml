apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: strimzi-kafka}
spec:
  group: kafka.strimzi.io
  kind: Kafka
  follows: Strimzi 0.45
  pods:
    - name: kafka
      each: spec.kafka
      unless: metadata.annotations[strimzi.io/node-pools] = enabled
      runsAs: Pods
      replicas: .replicas | 0
      podSpec: .template.pod
      podLabels: [.template.pod.metadata.labels, metadata.labels]
      podAnnotations: .template.pod.metadata.annotations
      labels:
        strimzi.io/cluster: "{name}"
        strimzi.io/kind: Kafka
        strimzi.io/name: "{name}-kafka"
        strimzi.io/component-type: kafka
        app.kubernetes.io/name: kafka
        app.kubernetes.io/instance: "{name}"
      containers: [{name: kafka, resources: .resources}]
      storage:
        - {when: .storage.type = persistent-claim, size: .storage.size, class: .storage.class}
        - {each: .storage.volumes, when: .type = persistent-claim, size: .size, class: .class}
    # With node pools, this only lends its sizes and its template to the pools that have none.
    - name: kafka
      when: metadata.annotations[strimzi.io/node-pools] = enabled
      replicas: 0
      podSpec: spec.kafka.template.pod
      podMetadata: spec.kafka.template.pod.metadata
      containers: [{name: kafka, resources: spec.kafka.resources}]
    - name: zookeeper
      each: spec.zookeeper
      unless: metadata.annotations[strimzi.io/kraft] = enabled
      runsAs: Pods
      replicas: .replicas
      podSpec: .template.pod
      podLabels: [.template.pod.metadata.labels, metadata.labels]
      podAnnotations: .template.pod.metadata.annotations
      labels: {strimzi.io/cluster: "{name}", strimzi.io/name: "{name}-zookeeper"}
      containers: [{name: zookeeper, resources: .resources}]
      storage:
        - {when: .storage.type = persistent-claim, size: .storage.size, class: .storage.class}
        - {each: .storage.volumes, when: .type = persistent-claim, size: .size, class: .class}
    - name: entity-operator
      each: spec.entityOperator
      when: .topicOperator | .userOperator
      runsAs: Pods
      podSpec: .template.pod
      podLabels: [.template.pod.metadata.labels, metadata.labels]
      podAnnotations: .template.pod.metadata.annotations
      containers:
        - {name: topic-operator, each: .topicOperator, resources: .resources}
        - {name: user-operator, each: .userOperator, resources: .resources}
    - name: cruise-control
      each: spec.cruiseControl
      runsAs: Deployment
      maxSurge: 1
      maxUnavailable: 0
      recreatedWhen: .template.deployment.deploymentStrategy = Recreate
      podSpec: .template.pod
      podLabels: [.template.pod.metadata.labels, metadata.labels]
      podAnnotations: .template.pod.metadata.annotations
      containers: [{name: cruise-control, resources: .resources}]
    - name: kafka-exporter
      each: spec.kafkaExporter
      runsAs: Deployment
      maxSurge: 1
      maxUnavailable: 0
      recreatedWhen: .template.deployment.deploymentStrategy = Recreate
      podSpec: .template.pod
      podLabels: [.template.pod.metadata.labels, metadata.labels]
      podAnnotations: .template.pod.metadata.annotations
      containers: [{name: kafka-exporter, resources: .resources}]
