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
      podMetadata: .template.pod.metadata
      labels: {strimzi.io/cluster: "{name}", strimzi.io/name: "{name}-connect"}
      containers: [{name: connect, resources: .resources}]
