apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: strimzi-mirror-maker}
spec:
  group: kafka.strimzi.io
  kind: KafkaMirrorMaker2
  follows: Strimzi 0.45
  pods:
    - runsAs: Pods
      replicas: .replicas | 3
      podSpec: .template.pod
      podLabels: [.template.pod.metadata.labels, metadata.labels]
      podAnnotations: .template.pod.metadata.annotations
      labels: {strimzi.io/cluster: "{name}", strimzi.io/name: "{name}-mirrormaker2"}
      containers: [{name: mirrormaker2, resources: .resources}]
