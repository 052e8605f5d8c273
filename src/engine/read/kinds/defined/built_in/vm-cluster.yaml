apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: vm-cluster}
spec:
  group: operator.victoriametrics.com
  kind: VMCluster
  follows: VictoriaMetrics Operator 0.72
  pods:
    - name: vmstorage
      each: spec.vmstorage
      runsAs: StatefulSet
      replicas: .replicaCount | 1
      minReplicas: .hpa.minReplicas | 1
      maxReplicas: .hpa.maxReplicas
      podSpec: .
      podMetadata: .podMetadata
      labels: {app.kubernetes.io/name: vmstorage, app.kubernetes.io/instance: "{name}"}
      containers:
        - {name: vmstorage, when: .useDefaultResources = false, resources: .resources}
        - name: vmstorage
          unless: .useDefaultResources = false
          resources: .resources
          defaults: {requests: {cpu: 250m, memory: 500Mi}, limits: {cpu: 1000m, memory: 1500Mi}}
          defaultsFill: resource
      storage:
        - {claim: .storage.volumeClaimTemplate.spec}
        - {each: .claimTemplates, claim: .spec}
    - name: vmselect
      each: spec.vmselect
      runsAs: StatefulSet
      replicas: .replicaCount | 1
      minReplicas: .hpa.minReplicas | 1
      maxReplicas: .hpa.maxReplicas
      podSpec: .
      podMetadata: .podMetadata
      labels: {app.kubernetes.io/name: vmselect, app.kubernetes.io/instance: "{name}"}
      containers:
        - {name: vmselect, when: .useDefaultResources = false, resources: .resources}
        - name: vmselect
          unless: .useDefaultResources = false
          resources: .resources
          defaults: {requests: {cpu: 100m, memory: 500Mi}, limits: {cpu: 500m, memory: 1000Mi}}
          defaultsFill: resource
      storage:
        - {claim: .storage.volumeClaimTemplate.spec}
        - {each: .claimTemplates, claim: .spec}
    - name: vminsert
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
      labels: {app.kubernetes.io/name: vminsert, app.kubernetes.io/instance: "{name}"}
      containers:
        - {name: vminsert, when: .useDefaultResources = false, resources: .resources}
        - name: vminsert
          unless: .useDefaultResources = false
          resources: .resources
          defaults: {requests: {cpu: 150m, memory: 200Mi}, limits: {cpu: 500m, memory: 500Mi}}
          defaultsFill: resource
  incompleteWhen: [spec.requestsLoadBalancer.enabled, spec.vmstorage.vmBackup]
