# The main containers' sizes are worked out in operators/spark.rs.
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: spark}
spec:
  group: sparkoperator.k8s.io
  kind: SparkApplication
  follows: Spark Operator 2.5
  pods:
    - name: driver
      runsAs: Job
      suspendedWhen: spec.suspend
      template: spec.driver.template
      podSpec: [spec.driver, spec]
      podMetadata: spec.driver
      labels: {spark-role: driver, sparkoperator.k8s.io/app-name: "{name}"}
      containers:
        - {name: spark-kubernetes-driver}
        - {each: spec.driver.sidecars, resources: .resources}
    - name: executor
      unless: &dynamic spec.dynamicAllocation.enabled | spec.sparkConf[spark.dynamicAllocation.enabled] = true
      replicas: spec.executor.instances | spec.sparkConf[spark.executor.instances] | 1
      runsAs: Job
      suspendedWhen: spec.suspend
      template: spec.executor.template
      podSpec: [spec.executor, spec]
      podMetadata: spec.executor
      labels: {spark-role: executor, sparkoperator.k8s.io/app-name: "{name}"}
      containers:
        - {name: spark-kubernetes-executor}
        - {each: spec.executor.sidecars, resources: .resources}
    - name: executor
      when: *dynamic
      maxReplicas: spec.dynamicAllocation.maxExecutors | spec.sparkConf[spark.dynamicAllocation.maxExecutors]
      unbounded: true
      runsAs: Job
      suspendedWhen: spec.suspend
      template: spec.executor.template
      podSpec: [spec.executor, spec]
      podMetadata: spec.executor
      labels: {spark-role: executor, sparkoperator.k8s.io/app-name: "{name}"}
      containers:
        - {name: spark-kubernetes-executor}
        - {each: spec.executor.sidecars, resources: .resources}
