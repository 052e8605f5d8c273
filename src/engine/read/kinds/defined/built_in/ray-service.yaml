apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: ray-service}
spec:
  group: ray.io
  kind: RayService
  follows: KubeRay 1.7
  pods:
    - name: head
      each: spec.rayClusterConfig.headGroupSpec
      runsAs: BlueGreen
      recreatedWhen: spec.upgradeStrategy.type = None
      suspendedWhen: [spec.suspend, spec.rayClusterConfig.suspend]
      template: .template
      podLabels: .labels
      labels: {ray.io/node-type: head, ray.io/group: headgroup, ray.io/is-ray-node: "yes"}
      containers:
        - name: autoscaler
          when: &scales spec.rayClusterConfig.enableInTreeAutoscaling
          resources: spec.rayClusterConfig.autoscalerOptions.resources
          defaults: {requests: {cpu: 500m, memory: 512Mi}, limits: {cpu: 500m, memory: 512Mi}}
          defaultsFill: block
        - &collector
          name: ray-history-collector
          each: spec.rayClusterConfig.historyServerOptions.collectorOptions
          resources: .resources
          defaults: {requests: {cpu: 50m, memory: 64Mi}, limits: {cpu: 200m, memory: 256Mi}}
          defaultsFill: block
        - &tls
          name: wait-for-tls-ip-san
          role: init
          when: spec.rayClusterConfig.tlsOptions.enabled
          defaults: {requests: {cpu: 50m, memory: 64Mi}, limits: {cpu: 50m, memory: 64Mi}}
      storage:
        each: spec.rayClusterConfig.gcsFaultToleranceOptions
        when: .backend = rocksdb
        unless: .storage.claimName
        size: .storage.size | 1Gi
        class: .storage.storageClassName
    - &workers
      each: spec.rayClusterConfig.workerGroupSpecs
      unless: *scales
      runsAs: BlueGreen
      recreatedWhen: spec.upgradeStrategy.type = None
      suspendedWhen: [spec.suspend, spec.rayClusterConfig.suspend, .suspend]
      replicas: .replicas | 0
      atLeast: .minReplicas
      atMost: .maxReplicas
      times: .numOfHosts | 1
      template: .template
      podLabels: .labels
      labels: {ray.io/node-type: worker, ray.io/group: "{item}", ray.io/is-ray-node: "yes"}
      containers:
        - *collector
        - *tls
        - name: wait-gcs-ready
          role: init
          defaults: {requests: {cpu: 200m, memory: 256Mi}, limits: {cpu: 200m, memory: 256Mi}}
    - {<<: *workers, when: *scales, unless: [], maxReplicas: .maxReplicas, unbounded: true}
