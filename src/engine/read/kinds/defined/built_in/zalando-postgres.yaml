# The defaults are those of the operator's Helm chart.
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: zalando-postgres}
spec:
  group: acid.zalan.do
  kind: postgresql
  follows: Zalando Postgres Operator 2.0
  pods:
    - name: postgres
      runsAs: StatefulSet
      replicas: spec.numberOfInstances
      podSpec: spec
      affinity: &affinity {nodeAffinity: spec.nodeAffinity}
      podAnnotations: spec.podAnnotations
      labels: {application: spilo, cluster-name: "{name}", team: ""}
      containers:
        - name: postgres
          resources: spec.resources
          defaults: &defaults
            requests: {cpu: 100m, memory: 100Mi}
            limits: {cpu: "1", memory: 500Mi}
          defaultsFill: zero
          raiseLimitsTo: {cpu: 250m, memory: 250Mi}
        - each: spec.sidecars
          resources: .resources
          defaults: *defaults
          defaultsFill: zero
          raiseLimitsTo: {cpu: "0", memory: "0"}
      storage:
        - {name: pgdata, size: spec.volume.size, class: spec.volume.storageClass}
        - {each: spec.additionalVolumes, claim: .volumeSource.ephemeral.volumeClaimTemplate.spec}
    - &pooler
      name: pooler
      when: spec.enableConnectionPooler | spec.connectionPooler
      runsAs: Deployment
      replicas: spec.connectionPooler.numberOfInstances | 2
      atLeast: 1
      affinity: *affinity
      podAnnotations: spec.podAnnotations
      labels: {application: db-connection-pooler, cluster-name: "{name}", connection-pooler: "{name}-pooler", spilo-role: master}
      containers:
        - name: connection-pooler
          resources: spec.connectionPooler.resources
          defaults:
            requests: {cpu: 500m, memory: 100Mi}
            limits: {cpu: "1", memory: 100Mi}
          defaultsFill: zero
          raiseLimitsTo: {cpu: "0", memory: "0"}
    - <<: *pooler
      name: pooler-repl
      when: spec.enableReplicaConnectionPooler
      labels: {application: db-connection-pooler, cluster-name: "{name}", connection-pooler: "{name}-pooler-repl", spilo-role: replica}
