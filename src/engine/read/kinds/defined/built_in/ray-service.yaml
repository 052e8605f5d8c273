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
      suspendedWhen: spec.rayClusterConfig.suspend
      template: .template
      labels: {ray.io/node-type: head}
      containers:
        - name: autoscaler
          when: spec.rayClusterConfig.enableInTreeAutoscaling
          resources: spec.rayClusterConfig.autoscalerOptions.resources
          defaults: {requests: {cpu: 500m, memory: 512Mi}, limits: {cpu: 500m, memory: 512Mi}}
          defaultsFill: block
    - each: spec.rayClusterConfig.workerGroupSpecs
      when: spec.rayClusterConfig.enableInTreeAutoscaling
      runsAs: BlueGreen
      suspendedWhen: [spec.rayClusterConfig.suspend, .suspend]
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
    - each: spec.rayClusterConfig.workerGroupSpecs
      unless: spec.rayClusterConfig.enableInTreeAutoscaling
      runsAs: BlueGreen
      suspendedWhen: [spec.rayClusterConfig.suspend, .suspend]
      replicas: .replicas | 0
      atMost: .maxReplicas
      atLeast: .minReplicas
      times: .numOfHosts | 1
      template: .template
      labels: {ray.io/node-type: worker, ray.io/group: "{item}"}
      containers: *wait
