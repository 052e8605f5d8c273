# Its claim is in operators/shared_claims.rs.
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: vm-single}
spec:
  group: operator.victoriametrics.com
  kind: VMSingle
  follows: VictoriaMetrics Operator 0.72
  pods:
    - runsAs: Pods
      replicas: .replicaCount | 1
      podSpec: .
      podMetadata: .podMetadata
      # Its ports are then the node's.
      antiAffinity: {when: .hostNetwork}
      labels:
        app.kubernetes.io/name: vmsingle
        app.kubernetes.io/instance: "{name}"
        app.kubernetes.io/component: monitoring
        managed-by: vm-operator
      containers:
        - {name: vmsingle, when: .useDefaultResources = false, resources: .resources}
        - name: vmsingle
          resources: .resources
          defaults: {requests: {cpu: 150m, memory: 500Mi}, limits: {cpu: 1200m, memory: 1500Mi}}
          defaultsFill: resource
        - &bare
          name: config-reloader
          when:
            - spec.useDefaultResources = false
            - &rules >-
              .relabelConfig | .inlineRelabelConfig | .streamAggrConfig.rules | .streamAggrConfig.ruleConfigMap
          resources: .configReloaderResources
        - {<<: *bare, when: [spec.useDefaultResources = false, .ingestOnlyMode = false]}
        - &sized
          <<: *bare
          when: *rules
          defaults: {requests: {cpu: 10m, memory: 25Mi}}
          defaultsFill: resource
        - {<<: *sized, when: .ingestOnlyMode = false}
        - {name: config-init, role: init, when: .ingestOnlyMode = false, sameAs: config-reloader}
        - name: vmbackuper
          when: [.vmBackup, spec.license | .vmBackup.acceptEULA, .useDefaultResources = false]
          resources: .vmBackup.resources
        - name: vmbackuper
          when: [.vmBackup, spec.license | .vmBackup.acceptEULA]
          resources: .vmBackup.resources
          defaults: {requests: {cpu: 150m, memory: 200Mi}, limits: {cpu: 500m, memory: 500Mi}}
          defaultsFill: resource
        - name: vmbackuper-restore
          role: init
          when: .vmBackup.restore.onStart.enabled
          sameAs: vmbackuper
