apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: ray-job}
spec:
  group: ray.io
  kind: RayJob
  follows: KubeRay 1.7
  pods:
    - name: head
      each: spec.rayClusterSpec.headGroupSpec
      runsAs: Job
      suspendedWhen: spec.suspend
      template: .template
      labels: {ray.io/node-type: head}
      containers:
        - name: autoscaler
          when: spec.rayClusterSpec.enableInTreeAutoscaling
          resources: spec.rayClusterSpec.autoscalerOptions.resources
          defaults: {requests: {cpu: 500m, memory: 512Mi}, limits: {cpu: 500m, memory: 512Mi}}
          defaultsFill: block
    - each: spec.rayClusterSpec.workerGroupSpecs
      when: spec.rayClusterSpec.enableInTreeAutoscaling
      runsAs: Job
      suspendedWhen: [spec.suspend, .suspend]
      replicas: .replicas | 0
      maxReplicas: .maxReplicas
      unbounded: true
      atLeast: .minReplicas
      times: .numOfHosts | 1
      template: .template
      labels: {ray.io/node-type: worker, ray.io/group: "{item}"}
      containers: &wait
        - name: wait-gcs-ready
          role: init
          defaults: {requests: {cpu: 200m, memory: 256Mi}, limits: {cpu: 200m, memory: 256Mi}}
    - each: spec.rayClusterSpec.workerGroupSpecs
      unless: spec.rayClusterSpec.enableInTreeAutoscaling
      runsAs: Job
      suspendedWhen: [spec.suspend, .suspend]
      replicas: .replicas | 0
      atMost: .maxReplicas
      atLeast: .minReplicas
      times: .numOfHosts | 1
      template: .template
      labels: {ray.io/node-type: worker, ray.io/group: "{item}"}
      containers: *wait
    - name: submitter
      when: spec.submitterPodTemplate
      unless:
        - spec.submissionMode = HTTPMode
        - spec.submissionMode = InteractiveMode
        - spec.submissionMode = SidecarMode
      runsAs: Job
      suspendedWhen: spec.suspend
      template: spec.submitterPodTemplate
    - name: submitter
      unless:
        - spec.submitterPodTemplate
        - spec.submissionMode = HTTPMode
        - spec.submissionMode = InteractiveMode
        - spec.submissionMode = SidecarMode
      runsAs: Job
      suspendedWhen: spec.suspend
      containers:
        - name: ray-job-submitter
          defaults: {requests: {cpu: 500m, memory: 200Mi}, limits: {cpu: "1", memory: 1Gi}}
  incompleteWhen: spec.submissionMode = SidecarMode
