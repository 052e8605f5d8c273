apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: vm-auth}
spec:
  group: operator.victoriametrics.com
  kind: VMAuth
  follows: VictoriaMetrics Operator 0.72
  pods:
    - runsAs: Deployment
      maxSurge: .rollingUpdate.maxSurge
      maxUnavailable: .rollingUpdate.maxUnavailable
      recreatedWhen: .updateStrategy = Recreate
      replicas: .replicaCount | 1
      minReplicas: .hpa.minReplicas | 1
      maxReplicas: .hpa.maxReplicas
      podSpec: .
      podMetadata: .podMetadata
      # Its ports are then the node's.
      antiAffinity: {when: .hostNetwork}
      labels:
        app.kubernetes.io/name: vmauth
        app.kubernetes.io/instance: "{name}"
        app.kubernetes.io/component: monitoring
        managed-by: vm-operator
      containers:
        - {name: vmauth, when: .useDefaultResources = false, resources: .resources}
        - name: vmauth
          resources: .resources
          defaults: {requests: {cpu: 50m, memory: 100Mi}, limits: {cpu: 200m, memory: 300Mi}}
          defaultsFill: resource
        - &bare
          name: config-reloader
          when: .useDefaultResources = false
          unless: &external [.configSecret, .externalConfig.secretRef, .externalConfig.localPath]
          resources: .configReloaderResources
        - <<: *bare
          when: []
          defaults: {requests: {cpu: 10m, memory: 25Mi}}
          defaultsFill: resource
        - {name: config-init, role: init, unless: *external, sameAs: config-reloader}
