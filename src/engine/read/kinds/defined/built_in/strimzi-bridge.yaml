apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: strimzi-bridge}
spec:
  group: kafka.strimzi.io
  kind: KafkaBridge
  follows: Strimzi 1.2
  pods:
    - runsAs: Deployment
      maxSurge: 1
      maxUnavailable: 0
      recreatedWhen: .template.deployment.deploymentStrategy = Recreate
      replicas: .replicas | 1
      podSpec: .template.pod
      podLabels: [.template.pod.metadata.labels, metadata.labels]
      podAnnotations: .template.pod.metadata.annotations
      labels:
        strimzi.io/cluster: "{name}"
        strimzi.io/kind: KafkaBridge
        strimzi.io/name: "{name}-bridge"
        strimzi.io/component-type: kafka-bridge
        app.kubernetes.io/name: kafka-bridge
        app.kubernetes.io/instance: "{name}"
      containers:
        - {name: bridge, resources: .resources}
        - {name: kafka-init, role: init, when: .rack.topologyKey, sameAs: bridge}
