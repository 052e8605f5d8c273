apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: vm-cluster}
spec:
  group: operator.victoriametrics.com
  kind: VMCluster
  follows: VictoriaMetrics Operator 0.72
  pods:
    - &storage
      name: vmstorage
      each: spec.vmstorage
      runsAs: StatefulSet
      replicas: .replicaCount | 1
      minReplicas: .hpa.minReplicas | 1
      maxReplicas: .hpa.maxReplicas
      podSpec: .
      podMetadata: .podMetadata
      # Its ports are then the node's.
      antiAffinity: {when: .hostNetwork}
      labels: &labels
        app.kubernetes.io/name: vmstorage
        app.kubernetes.io/instance: "{name}"
        app.kubernetes.io/component: monitoring
        managed-by: vm-operator
      containers:
        - {name: vmstorage, when: .useDefaultResources = false, resources: .resources}
        - name: vmstorage
          resources: .resources
          defaults: {requests: {cpu: 250m, memory: 500Mi}, limits: {cpu: 1000m, memory: 1500Mi}}
          defaultsFill: resource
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
      storage:
        - {claim: .storage.volumeClaimTemplate.spec, unless: .storage.emptyDir}
        - {each: .claimTemplates, claim: .spec}
    - <<: *storage
      name: vmselect
      each: spec.vmselect
      labels: {<<: *labels, app.kubernetes.io/name: vmselect}
      containers:
        - {name: vmselect, when: .useDefaultResources = false, resources: .resources}
        - name: vmselect
          resources: .resources
          defaults: {requests: {cpu: 100m, memory: 500Mi}, limits: {cpu: 500m, memory: 1000Mi}}
          defaultsFill: resource
    - &insert
      name: vminsert
      each: spec.vminsert
      runsAs: Deployment
      maxSurge: .rollingUpdate.maxSurge
      maxUnavailable: .rollingUpdate.maxUnavailable
      recreatedWhen: .updateStrategy = Recreate
      replicas: .replicaCount | 1
      minReplicas: .hpa.minReplicas | 1
      maxReplicas: .hpa.maxReplicas
      podSpec: .
      podMetadata: .podMetadata
      antiAffinity: {when: .hostNetwork}
      labels: {<<: *labels, app.kubernetes.io/name: vminsert}
      containers:
        - {name: vminsert, when: .useDefaultResources = false, resources: .resources}
        - name: vminsert
          resources: .resources
          defaults: {requests: {cpu: 150m, memory: 200Mi}, limits: {cpu: 500m, memory: 500Mi}}
          defaultsFill: resource
    - <<: *insert
      name: vmauth
      each: spec.requestsLoadBalancer.spec | spec.requestsLoadBalancer
      when: spec.requestsLoadBalancer.enabled
      labels: {<<: *labels, app.kubernetes.io/name: vmclusterlb-vmauth-balancer}
      containers:
        - {name: vmauth, when: .useDefaultResources = false, resources: .resources}
        - name: vmauth
          resources: .resources
          defaults: {requests: {cpu: 50m, memory: 100Mi}, limits: {cpu: 200m, memory: 300Mi}}
          defaultsFill: resource
