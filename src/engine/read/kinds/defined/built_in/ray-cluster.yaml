apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: ray-cluster}
spec:
  group: ray.io
  kind: RayCluster
  follows: KubeRay 1.7
  pods:
    - name: head
      each: spec.headGroupSpec
      runsAs: Pods
      suspendedWhen: spec.suspend
      template: .template
      labels: {ray.io/node-type: head}
      containers:
        - name: autoscaler
          when: spec.enableInTreeAutoscaling
          resources: spec.autoscalerOptions.resources
          defaults: {requests: {cpu: 500m, memory: 512Mi}, limits: {cpu: 500m, memory: 512Mi}}
          defaultsFill: block
    - each: spec.workerGroupSpecs
      when: spec.enableInTreeAutoscaling
      runsAs: Pods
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
    - each: spec.workerGroupSpecs
      unless: spec.enableInTreeAutoscaling
      runsAs: Pods
      suspendedWhen: [spec.suspend, .suspend]
      replicas: .replicas | 0
      atMost: .maxReplicas
      atLeast: .minReplicas
      times: .numOfHosts | 1
      template: .template
      labels: {ray.io/node-type: worker, ray.io/group: "{item}"}
      containers: *wait
