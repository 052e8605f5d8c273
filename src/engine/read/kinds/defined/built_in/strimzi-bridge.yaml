apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: strimzi-bridge}
spec:
  group: kafka.strimzi.io
  kind: KafkaBridge
  follows: Strimzi 0.45
  pods:
    - runsAs: Deployment
      maxSurge: 1
      maxUnavailable: 0
      recreatedWhen: .template.deployment.deploymentStrategy = Recreate
      replicas: .replicas | 1
      podSpec: .template.pod
      podLabels: [.template.pod.metadata.labels, metadata.labels]
      podAnnotations: .template.pod.metadata.annotations
      labels: {strimzi.io/cluster: "{name}", strimzi.io/name: "{name}-bridge"}
      containers: [{name: bridge, resources: .resources}]
