# Sizes, the number of task managers, and the merging of containers by position are worked out in
# operators/flink.rs.
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: flink}
spec:
  group: flink.apache.org
  kind: FlinkDeployment
  follows: Flink Kubernetes Operator 1.15
  pods:
    - name: jobmanager
      runsAs: Pods
      suspendedWhen: spec.job.state = suspended
      replicas: spec.jobManager.replicas | 1
      template: [spec.jobManager.podTemplate, spec.podTemplate]
      labels: {app: "{name}", component: jobmanager}
      containers: [{name: flink-main-container}]
    - name: taskmanager
      runsAs: Pods
      suspendedWhen: spec.job.state = suspended
      replicas: spec.taskManager.replicas | 1
      autoscaled: true
      template: [spec.taskManager.podTemplate, spec.podTemplate]
      labels: {app: "{name}", component: taskmanager}
      containers: [{name: flink-main-container}]
