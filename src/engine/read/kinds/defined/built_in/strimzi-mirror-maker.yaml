apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: strimzi-mirror-maker}
spec:
  group: kafka.strimzi.io
  kind: KafkaMirrorMaker2
  follows: Strimzi 1.2
  pods:
    - runsAs: Pods
      replicas: .replicas | 3
      podSpec: .template.pod
      podLabels: [.template.pod.metadata.labels, metadata.labels]
      podAnnotations: .template.pod.metadata.annotations
      labels:
        strimzi.io/cluster: "{name}"
        strimzi.io/kind: KafkaMirrorMaker2
        strimzi.io/name: "{name}-mirrormaker2"
        strimzi.io/component-type: kafka-mirror-maker-2
        app.kubernetes.io/name: kafka-mirror-maker-2
        app.kubernetes.io/instance: "{name}"
      containers:
        - {name: mirrormaker2, resources: .resources}
        - {name: kafka-init, role: init, when: .rack.topologyKey, sameAs: mirrormaker2}
