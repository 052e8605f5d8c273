apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: prometheus-agent}
spec:
  group: monitoring.coreos.com
  kind: PrometheusAgent
  follows: Prometheus Operator 0.93
  pods:
    - &set
      unless: [spec.mode = DaemonSet, spec.shards = 0]
      runsAs: StatefulSet
      replicas: spec.replicas | 1
      times: spec.shards | 1
      podSpec: spec
      podMetadata: spec.podMetadata
      labels: &labels
        app.kubernetes.io/name: prometheus-agent
        app.kubernetes.io/instance: "{name}"
        app.kubernetes.io/managed-by: prometheus-operator
        operator.prometheus.io/name: "{name}"
      # Its ports are then the node's.
      antiAffinity: {when: spec.hostNetwork, unless: spec.listenLocal}
      containers: &containers
        - {name: prometheus, resources: spec.resources}
        - name: config-reloader
          defaults: &reloader
            requests: {cpu: 10m, memory: 50Mi}
            limits: {cpu: 10m, memory: 50Mi}
        - {name: init-config-reloader, role: init, defaults: *reloader}
      storage:
        - claim: spec.storage.volumeClaimTemplate.spec
          unless: [spec.storage.emptyDir, spec.storage.ephemeral]
        - {claim: spec.storage.ephemeral.volumeClaimTemplate.spec, unless: spec.storage.emptyDir}
    - {<<: *set, when: spec.shards = 0, unless: spec.mode = DaemonSet, times: 1}
    - when: spec.mode = DaemonSet
      runsAs: DaemonSet
      podSpec: spec
      podMetadata: spec.podMetadata
      labels: *labels
      containers: *containers
  # Placement that differs by shard, or has selectors that the operator fills in.
  incompleteWhen:
    - spec.shardingStrategy.mode = Topology
    - spec.topologySpreadConstraints[additionalLabelSelectors=OnResource]
    - spec.topologySpreadConstraints[additionalLabelSelectors=OnShard]
