# The main containers' sizes are worked out in operators/spark.rs. A ScheduledSparkApplication holds
# the same spec under `template`.
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: spark}
spec:
  group: sparkoperator.k8s.io
  kind: SparkApplication
  follows: Spark Operator 2.5
  pods:
    - name: driver
      each: &application spec.template | spec
      runsAs: Job
      suspendedWhen: spec.suspend
      template: .driver.template
      podSpec: [.driver, .]
      podLabels: [.driver.labels, metadata.labels]
      podAnnotations: .driver.annotations
      labels: {spark-role: driver, sparkoperator.k8s.io/app-name: "{name}"}
      containers:
        - {name: spark-kubernetes-driver}
        - {each: .driver.sidecars, resources: .resources}
    - &executor
      name: executor
      each: *application
      unless: &dynamic .dynamicAllocation.enabled | .sparkConf[spark.dynamicAllocation.enabled] = true
      replicas: .executor.instances | .sparkConf[spark.executor.instances] | 1
      runsAs: Job
      suspendedWhen: spec.suspend
      template: .executor.template
      podSpec: [.executor, .]
      podLabels: [.executor.labels, metadata.labels]
      podAnnotations: .executor.annotations
      labels: {spark-role: executor, sparkoperator.k8s.io/app-name: "{name}"}
      containers:
        - {name: spark-kubernetes-executor}
        - {each: .executor.sidecars, resources: .resources}
    - <<: *executor
      unless: []
      when: *dynamic
      maxReplicas: .dynamicAllocation.maxExecutors | .sparkConf[spark.dynamicAllocation.maxExecutors]
      unbounded: true
