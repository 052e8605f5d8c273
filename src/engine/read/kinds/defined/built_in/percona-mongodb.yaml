apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: percona-mongodb}
spec:
  group: psmdb.percona.com
  kind: PerconaServerMongoDB
  follows: Percona Operator for MongoDB 1.22
  pods:
    - each: spec.replsets
      runsAs: StatefulSet
      suspendedWhen: spec.pause
      replicas: .size
      podSpec: .
      podLabels: .labels
      podAnnotations: .annotations
      labels:
        app.kubernetes.io/name: percona-server-mongodb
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
        - {name: pmm-client, when: spec.pmm.enabled, resources: spec.pmm.resources}
        - {name: backup-agent, when: spec.backup.enabled, resources: spec.backup.resources}
        - {name: logs, when: spec.logcollector.enabled, resources: spec.logcollector.resources}
        - {name: logrotate, when: spec.logcollector.enabled, sameAs: logs}
      storage: {name: mongod-data, claim: .volumeSpec.persistentVolumeClaim}
    - name: arbiter
      each: spec.replsets
      when: .arbiter.enabled
      runsAs: StatefulSet
      suspendedWhen: spec.pause
      replicas: .arbiter.size
      podSpec: .arbiter
      podLabels: .arbiter.labels
      podAnnotations: .arbiter.annotations
      labels:
        app.kubernetes.io/name: percona-server-mongodb
        app.kubernetes.io/instance: "{name}"
        app.kubernetes.io/component: arbiter
        app.kubernetes.io/replset: "{item}"
      affinity: .arbiter.affinity.advanced
      antiAffinity:
        topologyKey: .arbiter.affinity.antiAffinityTopologyKey
        unless: [.arbiter.affinity.antiAffinityTopologyKey = none, .arbiter.affinity.advanced]
      containers:
        - {name: mongod, resources: .arbiter.resources}
        - {name: mongo-init, role: init, sameAs: mongod}
        - {each: .arbiter.sidecars, resources: .resources}
    - name: nv
      each: spec.replsets
      when: .nonvoting.enabled
      runsAs: StatefulSet
      suspendedWhen: spec.pause
      replicas: .nonvoting.size
      podSpec: .nonvoting
      podLabels: .nonvoting.labels
      podAnnotations: .nonvoting.annotations
      labels:
        app.kubernetes.io/name: percona-server-mongodb
        app.kubernetes.io/instance: "{name}"
        app.kubernetes.io/component: nonVoting
        app.kubernetes.io/replset: "{item}"
      affinity: .nonvoting.affinity.advanced
      antiAffinity:
        topologyKey: .nonvoting.affinity.antiAffinityTopologyKey
        unless: [.nonvoting.affinity.antiAffinityTopologyKey = none, .nonvoting.affinity.advanced]
      containers:
        - {name: mongod, resources: .nonvoting.resources}
        - {name: mongo-init, role: init, sameAs: mongod}
        - {each: .nonvoting.sidecars, resources: .resources}
        - {name: pmm-client, when: spec.pmm.enabled, resources: spec.pmm.resources}
        - {name: backup-agent, when: spec.backup.enabled, resources: spec.backup.resources}
        - {name: logs, when: spec.logcollector.enabled, resources: spec.logcollector.resources}
        - {name: logrotate, when: spec.logcollector.enabled, sameAs: logs}
      storage: {name: mongod-data, claim: .nonvoting.volumeSpec.persistentVolumeClaim}
    - name: hidden
      each: spec.replsets
      when: .hidden.enabled
      runsAs: StatefulSet
      suspendedWhen: spec.pause
      replicas: .hidden.size
      podSpec: .hidden
      podLabels: .hidden.labels
      podAnnotations: .hidden.annotations
      labels:
        app.kubernetes.io/name: percona-server-mongodb
        app.kubernetes.io/instance: "{name}"
        app.kubernetes.io/component: hidden
        app.kubernetes.io/replset: "{item}"
      affinity: .hidden.affinity.advanced
      antiAffinity:
        topologyKey: .hidden.affinity.antiAffinityTopologyKey
        unless: [.hidden.affinity.antiAffinityTopologyKey = none, .hidden.affinity.advanced]
      containers:
        - {name: mongod, resources: .hidden.resources}
        - {name: mongo-init, role: init, sameAs: mongod}
        - {each: .hidden.sidecars, resources: .resources}
        - {name: pmm-client, when: spec.pmm.enabled, resources: spec.pmm.resources}
        - {name: backup-agent, when: spec.backup.enabled, resources: spec.backup.resources}
        - {name: logs, when: spec.logcollector.enabled, resources: spec.logcollector.resources}
        - {name: logrotate, when: spec.logcollector.enabled, sameAs: logs}
      storage: {name: mongod-data, claim: .hidden.volumeSpec.persistentVolumeClaim}
    - name: cfg
      each: spec.sharding.configsvrReplSet
      when: spec.sharding.enabled
      runsAs: StatefulSet
      suspendedWhen: spec.pause
      replicas: .size
      podSpec: .
      podLabels: .labels
      podAnnotations: .annotations
      labels:
        app.kubernetes.io/name: percona-server-mongodb
        app.kubernetes.io/instance: "{name}"
        app.kubernetes.io/component: cfg
        app.kubernetes.io/replset: cfg
      affinity: .affinity.advanced
      antiAffinity:
        topologyKey: .affinity.antiAffinityTopologyKey
        unless: [.affinity.antiAffinityTopologyKey = none, .affinity.advanced]
      containers:
        - {name: mongod, resources: .resources}
        - {name: mongo-init, role: init, sameAs: mongod}
        - {each: .sidecars, resources: .resources}
        - {name: pmm-client, when: spec.pmm.enabled, resources: spec.pmm.resources}
        - {name: backup-agent, when: spec.backup.enabled, resources: spec.backup.resources}
        - {name: logs, when: spec.logcollector.enabled, resources: spec.logcollector.resources}
        - {name: logrotate, when: spec.logcollector.enabled, sameAs: logs}
      storage: {name: mongod-data, claim: .volumeSpec.persistentVolumeClaim}
    - name: mongos
      each: spec.sharding.mongos
      when: spec.sharding.enabled
      runsAs: StatefulSet
      suspendedWhen: spec.pause
      replicas: .size
      podSpec: .
      podLabels: .labels
      podAnnotations: .annotations
      labels:
        app.kubernetes.io/name: percona-server-mongodb
        app.kubernetes.io/instance: "{name}"
        app.kubernetes.io/component: mongos
      affinity: .affinity.advanced
      antiAffinity:
        topologyKey: .affinity.antiAffinityTopologyKey
        unless: [.affinity.antiAffinityTopologyKey = none, .affinity.advanced]
      containers:
        - {name: mongos, resources: .resources}
        - {name: mongo-init, role: init, sameAs: mongos}
        - {each: .sidecars, resources: .resources}
        - {name: pmm-client, when: spec.pmm.enabled, resources: spec.pmm.resources}
