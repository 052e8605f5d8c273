apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: vm-agent}
spec:
  group: operator.victoriametrics.com
  kind: VMAgent
  follows: VictoriaMetrics Operator 0.72
  pods:
    - unless: [.statefulMode, .daemonSetMode]
      runsAs: Deployment
      maxSurge: .rollingUpdate.maxSurge
      maxUnavailable: .rollingUpdate.maxUnavailable
      recreatedWhen: .updateStrategy = Recreate
      replicas: .replicaCount | 1
      minReplicas: .hpa.minReplicas | 1
      maxReplicas: .hpa.maxReplicas
      times: .shardCount | 1
      podSpec: .
      podMetadata: .podMetadata
      labels: &labels {app.kubernetes.io/name: vmagent, app.kubernetes.io/instance: "{name}"}
      containers: &containers
        - {name: vmagent, when: .useDefaultResources = false, resources: .resources}
        - name: vmagent
          unless: .useDefaultResources = false
          resources: .resources
          defaults: {requests: {cpu: 50m, memory: 200Mi}, limits: {cpu: 200m, memory: 500Mi}}
          defaultsFill: resource
        - name: config-reloader
          resources: .configReloaderResources
          defaults: {requests: {cpu: 10m, memory: 25Mi}}
          defaultsFill: resource
        - {name: config-init, role: init, sameAs: config-reloader}
    - when: .statefulMode
      unless: .daemonSetMode
      runsAs: StatefulSet
      replicas: .replicaCount | 1
      minReplicas: .hpa.minReplicas | 1
      maxReplicas: .hpa.maxReplicas
      times: .shardCount | 1
      podSpec: .
      podMetadata: .podMetadata
      labels: *labels
      containers: *containers
      storage: {claim: .statefulStorage.volumeClaimTemplate.spec}
    - when: .daemonSetMode
      runsAs: DaemonSet
      maxSurge: .daemonSetRollingUpdateStrategyBehavior.maxSurge
      maxUnavailable: .daemonSetRollingUpdateStrategyBehavior.maxUnavailable
      recreatedWhen: .daemonSetUpdateStrategy = OnDelete
      podSpec: .
      podMetadata: .podMetadata
      labels: *labels
      containers: *containers
