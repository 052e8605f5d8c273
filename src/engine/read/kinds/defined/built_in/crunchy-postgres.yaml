apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: crunchy-postgres}
spec:
  group: postgres-operator.crunchydata.com
  kind: PostgresCluster
  follows: Crunchy PGO 6.0
  pods:
    - each: spec.instances
      runsAs: StatefulSet
      suspendedWhen: spec.shutdown
      replicas: .replicas | 1
      podSpec: .
      podMetadata: [.metadata, spec.metadata]
      labels:
        postgres-operator.crunchydata.com/cluster: "{name}"
        postgres-operator.crunchydata.com/instance-set: "{item}"
        postgres-operator.crunchydata.com/data: postgres
      containers:
        - {name: database, resources: .resources}
        - {name: postgres-startup, role: init, sameAs: database}
        - {name: nss-wrapper-init, role: init, sameAs: database}
        - {name: replication-cert-copy, resources: .sidecars.replicaCertCopy.resources}
        - name: pgbackrest
          when: spec.backups.pgbackrest.repos
          resources: spec.backups.pgbackrest.sidecars.pgbackrest.resources
        - name: pgbackrest-config
          when: spec.backups.pgbackrest.repos
          resources: spec.backups.pgbackrest.sidecars.pgbackrestConfig.resources
        - {name: exporter, each: spec.monitoring.pgmonitor.exporter, resources: .resources}
      storage:
        - {name: pgdata, claim: .dataVolumeClaimSpec}
        - {name: pgwal, claim: .walVolumeClaimSpec}
        - {name: postgres-temp, claim: .volumes.temp}
        - {each: .tablespaceVolumes, claim: .dataVolumeClaimSpec}
    - name: repo-host
      each: spec.backups.pgbackrest
      when: .repos[name=repo1].volume | .repos[name=repo2].volume | .repos[name=repo3].volume | .repos[name=repo4].volume
      runsAs: StatefulSet
      suspendedWhen: spec.shutdown
      podSpec: .repoHost
      podMetadata: [.metadata, spec.metadata]
      labels:
        postgres-operator.crunchydata.com/cluster: "{name}"
        postgres-operator.crunchydata.com/data: pgbackrest
        postgres-operator.crunchydata.com/pgbackrest: ""
        postgres-operator.crunchydata.com/pgbackrest-dedicated: ""
      containers:
        - {name: pgbackrest, resources: .repoHost.resources}
        - {name: pgbackrest-config, resources: .sidecars.pgbackrestConfig.resources}
        - {name: pgbackrest-log-dir, role: init, sameAs: pgbackrest}
        - {name: nss-wrapper-init, role: init, sameAs: pgbackrest}
      storage: {each: .repos, claim: .volume.volumeClaimSpec}
    - name: pgbouncer
      each: spec.proxy.pgBouncer
      runsAs: Deployment
      maxUnavailable: 0
      suspendedWhen: spec.shutdown
      replicas: .replicas | 1
      podSpec: .
      podMetadata: [.metadata, spec.metadata]
      labels:
        postgres-operator.crunchydata.com/cluster: "{name}"
        postgres-operator.crunchydata.com/role: pgbouncer
      containers:
        - {name: pgbouncer, resources: .resources}
        - name: pgbouncer-config
          when: .resources.requests | .resources.limits
          resources: .sidecars.pgbouncerConfig.resources
          defaults: {limits: {cpu: 5m, memory: 16Mi}}
          defaultsFill: block
        - {name: pgbouncer-config, resources: .sidecars.pgbouncerConfig.resources}
    - name: pgadmin
      each: spec.userInterface.pgAdmin
      runsAs: StatefulSet
      suspendedWhen: spec.shutdown
      replicas: .replicas | 1
      podSpec: .
      podMetadata: [.metadata, spec.metadata]
      labels:
        postgres-operator.crunchydata.com/cluster: "{name}"
        postgres-operator.crunchydata.com/role: pgadmin
        postgres-operator.crunchydata.com/data: pgadmin
      containers:
        - {name: pgadmin, resources: .resources}
        - {name: pgadmin-startup, role: init, sameAs: pgadmin}
        - {name: nss-wrapper-init, role: init, sameAs: pgadmin}
      storage: {claim: .dataVolumeClaimSpec}
  # Claims outlast the pods. A feature gate decides on the collector.
  incompleteWhen: [spec.shutdown, spec.instrumentation]
