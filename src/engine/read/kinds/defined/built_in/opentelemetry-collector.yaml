# In sidecar mode it is an injector: see operators/opentelemetry.rs.
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: opentelemetry-collector}
spec:
  group: opentelemetry.io
  kind: OpenTelemetryCollector
  follows: OpenTelemetry Operator 0.158
  pods:
    - name: collector
      unless: [spec.mode = daemonset, spec.mode = statefulset, spec.mode = sidecar]
      runsAs: Deployment
      strategy: spec.deploymentUpdateStrategy
      replicas: spec.replicas | 1
      minReplicas: spec.autoscaler.minReplicas | spec.replicas | 1
      maxReplicas: spec.autoscaler.maxReplicas
      podSpec: spec
      podLabels: metadata.labels
      podAnnotations: [spec.podAnnotations, metadata.annotations]
      labels: &labels
        app.kubernetes.io/name: "{name}-collector"
        app.kubernetes.io/component: opentelemetry-collector
        app.kubernetes.io/part-of: opentelemetry
        app.kubernetes.io/managed-by: opentelemetry-operator
      containers: &containers
        - {name: otc-container, resources: spec.resources}
        - {each: spec.additionalContainers, resources: .resources}
    - name: collector
      when: spec.mode = statefulset
      runsAs: StatefulSet
      replicas: spec.replicas | 1
      minReplicas: spec.autoscaler.minReplicas | spec.replicas | 1
      maxReplicas: spec.autoscaler.maxReplicas
      podSpec: spec
      podLabels: metadata.labels
      podAnnotations: [spec.podAnnotations, metadata.annotations]
      labels: *labels
      containers: *containers
      storage: {each: spec.volumeClaimTemplates, claim: .spec}
    - name: collector
      when: spec.mode = daemonset
      runsAs: DaemonSet
      strategy: spec.daemonSetUpdateStrategy | spec.updateStrategy
      podSpec: spec
      podLabels: metadata.labels
      podAnnotations: [spec.podAnnotations, metadata.annotations]
      labels: *labels
      containers: *containers
    - name: targetallocator
      each: spec.targetAllocator
      when: .enabled
      runsAs: Deployment
      replicas: .replicas | 1
      podSpec: .
      containers: [{name: ta-container, resources: .resources}]
