apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: percona-mongodb}
spec:
  group: psmdb.percona.com
  kind: PerconaServerMongoDB
  follows: Percona Operator for MongoDB 1.22
  pods:
    - &members
      each: spec.replsets
      runsAs: StatefulSet
      suspendedWhen: spec.pause
      replicas: .size
      podSpec: .
      podLabels: .labels
      podAnnotations: .annotations
      labels: &labels
        <<: &cluster
          app.kubernetes.io/name: percona-server-mongodb
          app.kubernetes.io/part-of: percona-server-mongodb
          app.kubernetes.io/managed-by: percona-server-mongodb-operator
          app.kubernetes.io/instance: "{name}"
        app.kubernetes.io/component: mongod
        app.kubernetes.io/replset: "{item}"
      affinity: .affinity.advanced
      antiAffinity:
        topologyKey: .affinity.antiAffinityTopologyKey
        unless: [.affinity.antiAffinityTopologyKey = none, .affinity.advanced]
      containers:
        - {name: mongod, resources: .resources}
        - {name: mongo-init, role: init, sameAs: mongod}
        - {each: .sidecars, resources: .resources}
        - &pmm {name: pmm-client, when: spec.pmm.enabled, resources: spec.pmm.resources}
        - &backup {name: backup-agent, when: spec.backup.enabled, resources: spec.backup.resources}
        - &logs {name: logs, when: spec.logcollector.enabled, resources: spec.logcollector.resources}
        - &logrotate {name: logrotate, when: spec.logcollector.enabled, sameAs: logs}
      storage:
        - {name: mongod-data, claim: .volumeSpec.persistentVolumeClaim}
        - {each: .sidecarPVCs, claim: .spec}
    - <<: *members
      name: arbiter
      when: .arbiter.enabled
      replicas: .arbiter.size
      podSpec: .arbiter
      podLabels: .arbiter.labels
      podAnnotations: .arbiter.annotations
      labels: {<<: *labels, app.kubernetes.io/component: arbiter}
      affinity: .arbiter.affinity.advanced
      antiAffinity:
        topologyKey: .arbiter.affinity.antiAffinityTopologyKey
        unless: [.arbiter.affinity.antiAffinityTopologyKey = none, .arbiter.affinity.advanced]
      containers:
        - {name: mongod-arbiter, resources: .arbiter.resources}
        - {name: mongo-init, role: init, sameAs: mongod-arbiter}
        - {each: .arbiter.sidecars, resources: .resources}
      storage: {each: .arbiter.sidecarPVCs, claim: .spec}
    - <<: *members
      name: nv
      when: .nonvoting.enabled
      replicas: .nonvoting.size
      podSpec: .nonvoting
      podLabels: .nonvoting.labels
      podAnnotations: .nonvoting.annotations
      labels: {<<: *labels, app.kubernetes.io/component: nonVoting}
      affinity: .nonvoting.affinity.advanced
      antiAffinity:
        topologyKey: .nonvoting.affinity.antiAffinityTopologyKey
        unless: [.nonvoting.affinity.antiAffinityTopologyKey = none, .nonvoting.affinity.advanced]
      containers:
        - {name: mongod-nv, resources: .nonvoting.resources}
        - {name: mongo-init, role: init, sameAs: mongod-nv}
        - {each: .nonvoting.sidecars, resources: .resources}
        - *pmm
        - *backup
        - *logs
        - *logrotate
      storage:
        - {name: mongod-data, each: .nonvoting.volumeSpec | .volumeSpec, claim: .persistentVolumeClaim}
        - {each: .nonvoting.sidecarPVCs, claim: .spec}
    - <<: *members
      name: hidden
      when: .hidden.enabled
      replicas: .hidden.size
      podSpec: .hidden
      podLabels: .hidden.labels
      podAnnotations: .hidden.annotations
      labels: {<<: *labels, app.kubernetes.io/component: hidden}
      affinity: .hidden.affinity.advanced
      antiAffinity:
        topologyKey: .hidden.affinity.antiAffinityTopologyKey
        unless: [.hidden.affinity.antiAffinityTopologyKey = none, .hidden.affinity.advanced]
      containers:
        - {name: mongod-hidden, resources: .hidden.resources}
        - {name: mongo-init, role: init, sameAs: mongod-hidden}
        - {each: .hidden.sidecars, resources: .resources}
        - *pmm
        - *backup
        - *logs
        - *logrotate
      storage:
        - {name: mongod-data, each: .hidden.volumeSpec | .volumeSpec, claim: .persistentVolumeClaim}
        - {each: .hidden.sidecarPVCs, claim: .spec}
    - <<: *members
      name: cfg
      each: spec.sharding.configsvrReplSet
      when: spec.sharding.enabled
      labels: {<<: *cluster, app.kubernetes.io/component: cfg, app.kubernetes.io/replset: cfg}
    - <<: *members
      name: mongos
      each: spec.sharding.mongos
      when: spec.sharding.enabled
      labels: {<<: *cluster, app.kubernetes.io/component: mongos}
      containers:
        - {name: mongos, resources: .resources}
        - {name: mongo-init, role: init, sameAs: mongos}
        - {each: .sidecars, resources: .resources}
        - *pmm
      storage: []
  incompleteWhen:
    # Claims outlast the pods.
    - spec.pause
    - spec.sharding.configsvrReplSet.nonvoting.enabled
    - spec.sharding.configsvrReplSet.hidden.enabled
