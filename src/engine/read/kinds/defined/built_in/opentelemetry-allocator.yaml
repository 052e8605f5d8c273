apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: opentelemetry-allocator}
spec:
  group: opentelemetry.io
  kind: TargetAllocator
  follows: OpenTelemetry Operator 0.158
  pods:
    - runsAs: Deployment
      replicas: .replicas | 1
      podSpec: .
      podLabels: metadata.labels
      podAnnotations: [metadata.annotations, .podAnnotations]
      labels:
        app.kubernetes.io/name: "{name}-targetallocator"
        app.kubernetes.io/component: opentelemetry-targetallocator
        app.kubernetes.io/instance: "{namespace}.{name}"
        app.kubernetes.io/part-of: opentelemetry
        app.kubernetes.io/managed-by: opentelemetry-operator
      containers:
        - {each: .additionalContainers, resources: .resources}
        - {name: ta-container, resources: .resources}
