# A RayCronJob holds the same spec under `jobTemplate`.
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: ray-job}
spec:
  group: ray.io
  kind: RayJob
  follows: KubeRay 1.7
  pods:
    - name: head
      each: spec.rayClusterSpec.headGroupSpec | spec.jobTemplate.rayClusterSpec.headGroupSpec
      unless: &selector spec.clusterSelector[ray.io/cluster] | spec.jobTemplate.clusterSelector[ray.io/cluster]
      runsAs: Job
      suspendedWhen: [spec.suspend]
      template: .template
      podLabels: .labels
      labels: {ray.io/node-type: head, ray.io/group: headgroup, ray.io/is-ray-node: "yes"}
      containers:
        - name: autoscaler
          when: &scales spec.rayClusterSpec.enableInTreeAutoscaling | spec.jobTemplate.rayClusterSpec.enableInTreeAutoscaling
          resources: spec.rayClusterSpec.autoscalerOptions.resources | spec.jobTemplate.rayClusterSpec.autoscalerOptions.resources
          defaults: {requests: {cpu: 500m, memory: 512Mi}, limits: {cpu: 500m, memory: 512Mi}}
          defaultsFill: block
        - &collector
          name: ray-history-collector
          each: spec.rayClusterSpec.historyServerOptions.collectorOptions | spec.jobTemplate.rayClusterSpec.historyServerOptions.collectorOptions
          resources: .resources
          defaults: {requests: {cpu: 50m, memory: 64Mi}, limits: {cpu: 200m, memory: 256Mi}}
          defaultsFill: block
        - &tls
          name: wait-for-tls-ip-san
          role: init
          when: spec.rayClusterSpec.tlsOptions.enabled | spec.jobTemplate.rayClusterSpec.tlsOptions.enabled
          defaults: {requests: {cpu: 50m, memory: 64Mi}, limits: {cpu: 50m, memory: 64Mi}}
        - name: ray-job-submitter
          when: spec.submissionMode | spec.jobTemplate.submissionMode = SidecarMode
          defaults: &submitter {requests: {cpu: 500m, memory: 200Mi}, limits: {cpu: "1", memory: 1Gi}}
      storage:
        each: spec.rayClusterSpec.gcsFaultToleranceOptions | spec.jobTemplate.rayClusterSpec.gcsFaultToleranceOptions
        when: .backend = rocksdb
        unless: .storage.claimName
        size: .storage.size | 1Gi
        class: .storage.storageClassName
    - &workers
      each: spec.rayClusterSpec.workerGroupSpecs | spec.jobTemplate.rayClusterSpec.workerGroupSpecs
      unless: [*scales, *selector]
      runsAs: Job
      suspendedWhen: [spec.suspend, .suspend]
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
    - {<<: *workers, when: *scales, unless: *selector, maxReplicas: .maxReplicas, unbounded: true}
    - name: submitter
      each: spec.jobTemplate | spec
      unless: [.submissionMode = HTTPMode, .submissionMode = InteractiveMode, .submissionMode = SidecarMode]
      runsAs: Job
      suspendedWhen: spec.suspend
      template: .submitterPodTemplate
      containers: [{name: ray-job-submitter, unless: .submitterPodTemplate, defaults: *submitter}]
