apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: strimzi-connect}
spec:
  group: kafka.strimzi.io
  kind: KafkaConnect
  follows: Strimzi 0.45
  pods:
    - runsAs: Pods
      replicas: .replicas | 3
      podSpec: .template.pod
      podLabels: [.template.pod.metadata.labels, metadata.labels]
      podAnnotations: .template.pod.metadata.annotations
      labels: {strimzi.io/cluster: "{name}", strimzi.io/name: "{name}-connect"}
      containers: [{name: connect, resources: .resources}]
