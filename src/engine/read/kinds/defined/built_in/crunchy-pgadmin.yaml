apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: crunchy-pgadmin}
spec:
  group: postgres-operator.crunchydata.com
  kind: PGAdmin
  follows: Crunchy PGO 6.0
  pods:
    - runsAs: StatefulSet
      podSpec: spec
      podMetadata: spec.metadata
      labels:
        postgres-operator.crunchydata.com/pgadmin: "{name}"
        postgres-operator.crunchydata.com/role: pgadmin
        postgres-operator.crunchydata.com/data: pgadmin
      containers:
        - {name: pgadmin, resources: spec.resources}
        - {name: pgadmin-startup, role: init, sameAs: pgadmin}
      storage: {claim: spec.dataVolumeClaimSpec}
  incompleteWhen: spec.instrumentation
