apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: strimzi-bridge}
spec:
  group: kafka.strimzi.io
  kind: KafkaBridge
  follows: Strimzi 0.45
  pods:
    - runsAs: Deployment
      replicas: .replicas | 1
      podSpec: .template.pod
      podMetadata: .template.pod.metadata
      labels: {strimzi.io/cluster: "{name}", strimzi.io/name: "{name}-bridge"}
      containers: [{name: bridge, resources: .resources}]
