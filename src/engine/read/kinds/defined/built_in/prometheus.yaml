apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: prometheus}
spec:
  group: monitoring.coreos.com
  kind: Prometheus
  follows: Prometheus Operator 0.93
  pods:
    - &set
      unless: spec.shards = 0
      runsAs: StatefulSet
      replicas: spec.replicas | 1
      times: spec.shards | 1
      podSpec: spec
      podMetadata: spec.podMetadata
      labels:
        app.kubernetes.io/name: prometheus
        app.kubernetes.io/instance: "{name}"
        app.kubernetes.io/managed-by: prometheus-operator
        prometheus: "{name}"
        operator.prometheus.io/name: "{name}"
      # Its ports are then the node's.
      antiAffinity: {when: spec.hostNetwork, unless: spec.listenLocal}
      containers:
        - {name: prometheus, resources: spec.resources}
        - {name: thanos-sidecar, when: spec.thanos, resources: spec.thanos.resources}
        - name: config-reloader
          defaults: &reloader
            requests: {cpu: 10m, memory: 50Mi}
            limits: {cpu: 10m, memory: 50Mi}
        - {name: init-config-reloader, role: init, defaults: *reloader}
      storage:
        - claim: spec.storage.volumeClaimTemplate.spec
          unless: [spec.storage.emptyDir, spec.storage.ephemeral]
        - {claim: spec.storage.ephemeral.volumeClaimTemplate.spec, unless: spec.storage.emptyDir}
    - {<<: *set, when: spec.shards = 0, unless: [], times: 1}
  # Placement that differs by shard, or has selectors that the operator fills in.
  incompleteWhen:
    - spec.shardingStrategy.mode = Topology
    - spec.topologySpreadConstraints[additionalLabelSelectors=OnResource]
    - spec.topologySpreadConstraints[additionalLabelSelectors=OnShard]
