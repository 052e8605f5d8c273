apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: strimzi-connect}
spec:
  group: kafka.strimzi.io
  kind: KafkaConnect
  follows: Strimzi 1.2
  pods:
    - runsAs: Pods
      replicas: .replicas | 3
      podSpec: .template.pod
      podLabels: [.template.pod.metadata.labels, metadata.labels]
      podAnnotations: .template.pod.metadata.annotations
      labels:
        strimzi.io/cluster: "{name}"
        strimzi.io/kind: KafkaConnect
        strimzi.io/name: "{name}-connect"
        strimzi.io/component-type: kafka-connect
        app.kubernetes.io/name: kafka-connect
        app.kubernetes.io/instance: "{name}"
      containers:
        - {name: connect, resources: .resources}
        - {name: kafka-init, role: init, when: .rack.topologyKey, sameAs: connect}
