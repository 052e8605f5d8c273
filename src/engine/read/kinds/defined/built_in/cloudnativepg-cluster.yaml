apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: cloudnativepg-cluster}
spec:
  group: postgresql.cnpg.io
  kind: Cluster
  follows: CloudNativePG 1.30
  pods:
    - runsAs: Pods
      suspendedWhen: &asleep metadata.annotations[cnpg.io/hibernation] = on
      replicas: spec.instances | 1
      podSpec: [spec, spec.affinity]
      podMetadata: spec.inheritedMetadata
      labels:
        cnpg.io/cluster: "{name}"
        cnpg.io/podRole: instance
        app.kubernetes.io/name: postgresql
        app.kubernetes.io/instance: "{name}"
        app.kubernetes.io/component: database
        app.kubernetes.io/managed-by: cloudnative-pg
      affinity:
        podAffinity: spec.affinity.additionalPodAffinity
        podAntiAffinity: spec.affinity.additionalPodAntiAffinity
      antiAffinity:
        when: spec.affinity.podAntiAffinityType = required
        unless: spec.affinity.enablePodAntiAffinity = false
        topologyKey: spec.affinity.topologyKey
      # Where there are replicas, it promotes one before a drain.
      lonePodBudget:
        name: "{name}-primary"
        unless: [spec.enablePDB = false, spec.nodeMaintenanceWindow.inProgress]
      containers:
        - {name: postgres, resources: spec.resources}
        - {name: bootstrap-controller, role: init, sameAs: postgres}
      storage:
        - {name: storage, each: spec.storage, size: .size, class: .storageClass, claim: .pvcTemplate}
        - {name: wal, each: spec.walStorage, size: .size, class: .storageClass, claim: .pvcTemplate}
        - each: spec.tablespaces
          size: .storage.size
          class: .storage.storageClass
          claim: .storage.pvcTemplate
        - {name: scratch-data, claim: spec.ephemeralVolumeSource.volumeClaimTemplate.spec}
  # Claims outlast the pods. A plugin or a patch may add containers.
  incompleteWhen: [*asleep, spec.plugins, "metadata.annotations[cnpg.io/podPatch]"]
