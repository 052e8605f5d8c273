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
      affinity: {nodeAffinity: spec.nodeAffinity}
      podAnnotations: spec.podAnnotations
      labels: {application: spilo, cluster-name: "{name}"}
      containers:
        - name: postgres
          resources: spec.resources
          defaults: &defaults
            requests: {cpu: 100m, memory: 100Mi}
            limits: {cpu: "1", memory: 500Mi}
          raiseLimitsTo: {cpu: 250m, memory: 250Mi}
        - each: spec.sidecars
          resources: .resources
          defaults: *defaults
          raiseLimitsTo: {cpu: "0", memory: "0"}
      storage: {name: pgdata, size: spec.volume.size, class: spec.volume.storageClass}
    - name: pooler
      when: spec.enableConnectionPooler | spec.connectionPooler
      runsAs: Deployment
      replicas: spec.connectionPooler.numberOfInstances | 2
      containers: &pooler
        - name: connection-pooler
          resources: spec.connectionPooler.resources
          defaults:
            requests: {cpu: 500m, memory: 100Mi}
            limits: {cpu: "1", memory: 100Mi}
          raiseLimitsTo: {cpu: "0", memory: "0"}
    - name: pooler-repl
      when: spec.enableReplicaConnectionPooler
      runsAs: Deployment
      replicas: spec.connectionPooler.numberOfInstances | 2
      containers: *pooler
