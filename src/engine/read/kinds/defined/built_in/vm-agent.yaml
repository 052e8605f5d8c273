apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: vm-agent}
spec:
  group: operator.victoriametrics.com
  kind: VMAgent
  follows: VictoriaMetrics Operator 0.72
  pods:
    - &deployment
      unless: [.statefulMode, .daemonSetMode, .shardCount, .hpa]
      runsAs: Deployment
      maxSurge: .rollingUpdate.maxSurge
      maxUnavailable: .rollingUpdate.maxUnavailable
      recreatedWhen: .updateStrategy = Recreate
      replicas: .replicaCount | 1
      podSpec: .
      podMetadata: .podMetadata
      # Its ports are then the node's.
      antiAffinity: {when: .hostNetwork}
      labels:
        app.kubernetes.io/name: vmagent
        app.kubernetes.io/instance: "{name}"
        app.kubernetes.io/component: monitoring
        managed-by: vm-operator
      containers:
        - {name: vmagent, when: .useDefaultResources = false, resources: .resources}
        - name: vmagent
          resources: .resources
          defaults: {requests: {cpu: 50m, memory: 200Mi}, limits: {cpu: 200m, memory: 500Mi}}
          defaultsFill: resource
        # One that only ingests has a reloader only if it, or a remote write, has rules.
        - &bare
          name: config-reloader
          when: &off spec.useDefaultResources = false
          unless: .ingestOnlyMode
          resources: spec.configReloaderResources
        - &bareForRules
          <<: *bare
          when:
            - *off
            - &rules >-
              .relabelConfig | .inlineRelabelConfig | .urlRelabelConfig | .inlineUrlRelabelConfig |
              .streamAggrConfig.rules | .streamAggrConfig.ruleConfigMap
          unless: []
        - {<<: *bareForRules, each: .remoteWrite}
        - &sized
          <<: *bare
          when: []
          defaults: {requests: {cpu: 10m, memory: 25Mi}}
          defaultsFill: resource
        - {<<: *sized, when: *rules, unless: []}
        - {<<: *sized, when: *rules, unless: [], each: .remoteWrite}
        - {name: config-init, role: init, unless: .ingestOnlyMode, sameAs: config-reloader}
    # Its autoscaler counts shards.
    - &shards
      <<: *deployment
      name: shards
      when: .shardCount | .hpa
      unless: [.statefulMode, .daemonSetMode]
      replicas: .shardCount | 1
      minReplicas: .hpa.minReplicas | 1
      maxReplicas: .hpa.maxReplicas
      atLeast: 1
      times: .replicaCount | 1
    - <<: *deployment
      when: .statefulMode
      unless: [.daemonSetMode, .shardCount, .hpa]
      runsAs: StatefulSet
      storage: &claims
        - {claim: .statefulStorage.volumeClaimTemplate.spec, unless: .statefulStorage.emptyDir}
        - {each: .claimTemplates, claim: .spec}
    - <<: *shards
      when: [.statefulMode, .shardCount | .hpa]
      unless: .daemonSetMode
      runsAs: StatefulSet
      storage: *claims
    - <<: *deployment
      when: .daemonSetMode
      unless: []
      runsAs: DaemonSet
      maxSurge: .daemonSetRollingUpdateStrategyBehavior.maxSurge
      maxUnavailable: .daemonSetRollingUpdateStrategyBehavior.maxUnavailable
      recreatedWhen: .daemonSetUpdateStrategy = OnDelete
