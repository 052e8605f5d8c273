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
      labels:
        app.kubernetes.io/name: "{name}-opamp-bridge"
        app.kubernetes.io/component: opentelemetry-opamp-bridge
        app.kubernetes.io/instance: "{namespace}.{name}"
        app.kubernetes.io/part-of: opentelemetry
        app.kubernetes.io/managed-by: opentelemetry-operator
      containers: [{name: opamp-bridge-container, resources: .resources}]
