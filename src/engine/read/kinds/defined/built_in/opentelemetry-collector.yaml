# In sidecar mode it is an injector: see operators/opentelemetry.rs.
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: opentelemetry-collector}
spec:
  group: opentelemetry.io
  kind: OpenTelemetryCollector
  follows: OpenTelemetry Operator 0.158
  pods:
    - &collector
      name: collector
      unless: [spec.mode = daemonset, spec.mode = statefulset, spec.mode = sidecar]
      runsAs: Deployment
      strategy: spec.deploymentUpdateStrategy
      replicas: spec.replicas | 1
      # v1alpha1 has the bounds in `spec` too.
      minReplicas: spec.autoscaler.minReplicas | spec.minReplicas | spec.replicas | 1
      maxReplicas: spec.autoscaler.maxReplicas | spec.maxReplicas
      podSpec: spec
      podLabels: metadata.labels
      podAnnotations: [spec.podAnnotations, metadata.annotations]
      labels: &labels
        app.kubernetes.io/name: "{name}-collector"
        app.kubernetes.io/component: opentelemetry-collector
        app.kubernetes.io/instance: "{namespace}.{name}"
        app.kubernetes.io/part-of: opentelemetry
        app.kubernetes.io/managed-by: opentelemetry-operator
      # Its ports are then the node's.
      antiAffinity: {when: spec.hostNetwork, unless: spec.mode = daemonset}
      containers:
        - {name: otc-container, resources: spec.resources}
        - {each: spec.additionalContainers, resources: .resources}
    - <<: *collector
      when: spec.mode = statefulset
      unless: []
      runsAs: StatefulSet
      strategy: null
      storage: {each: spec.volumeClaimTemplates, claim: .spec}
    - <<: *collector
      when: spec.mode = daemonset
      unless: []
      runsAs: DaemonSet
      strategy: spec.daemonSetUpdateStrategy | spec.updateStrategy
      maxReplicas: null
    - name: targetallocator
      each: spec.targetAllocator
      when: .enabled
      runsAs: Deployment
      replicas: .replicas | 1
      podSpec: .
      podLabels: metadata.labels
      podAnnotations: [metadata.annotations, spec.podAnnotations]
      labels:
        <<: *labels
        app.kubernetes.io/name: "{name}-targetallocator"
        app.kubernetes.io/component: opentelemetry-targetallocator
      containers: [{name: ta-container, resources: .resources}]
