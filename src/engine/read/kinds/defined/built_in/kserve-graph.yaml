apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: kserve-graph}
spec:
  group: serving.kserve.io
  kind: InferenceGraph
  follows: KServe 0.20
  pods:
    - &standard
      when: &raw metadata.annotations[serving.kserve.io/deploymentMode] = RawDeployment
      suspendedWhen: metadata.annotations[serving.kserve.io/stop] = true
      runsAs: Deployment
      replicas: 1
      atLeast: .minReplicas
      maxReplicas: .maxReplicas
      podSpec: .
      podMetadata: metadata
      labels: {serving.kserve.io/inferencegraph: "{name}"}
      containers:
        - &router
          name: router
          resources: .resources
          defaults: {requests: {cpu: 100m, memory: 100Mi}, limits: {cpu: "1", memory: 1Gi}}
          defaultsFill: block
    - <<: *standard
      when: &plain metadata.annotations[serving.kserve.io/deploymentMode] = Standard
    - <<: *standard
      when: []
      unless: [*raw, *plain]
      runsAs: BlueGreen
      unbounded: true
      containers: [*router, {name: queue-proxy, defaults: {requests: {cpu: 25m}}}]
