apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: opentelemetry-bridge}
spec:
  group: opentelemetry.io
  kind: OpAMPBridge
  follows: OpenTelemetry Operator 0.158
  pods:
    - runsAs: Deployment
      replicas: .replicas | 1
      podSpec: .
      podLabels: metadata.labels
      podAnnotations: .podAnnotations
      containers: [{name: opamp-bridge-container, resources: .resources}]
