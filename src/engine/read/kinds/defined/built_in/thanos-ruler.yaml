apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: thanos-ruler}
spec:
  group: monitoring.coreos.com
  kind: ThanosRuler
  follows: Prometheus Operator 0.93
  pods:
    - runsAs: StatefulSet
      replicas: spec.replicas | 1
      podSpec: spec
      podMetadata: spec.podMetadata
      labels:
        app.kubernetes.io/name: thanos-ruler
        app.kubernetes.io/instance: "{name}"
        app.kubernetes.io/managed-by: prometheus-operator
        thanos-ruler: "{name}"
      containers:
        - {name: thanos-ruler, resources: spec.resources, defaults: {requests: {memory: 200Mi}}}
        - name: config-reloader
          defaults:
            requests: {cpu: 10m, memory: 50Mi}
            limits: {cpu: 10m, memory: 50Mi}
      storage:
        - claim: spec.storage.volumeClaimTemplate.spec
          unless: [spec.storage.emptyDir, spec.storage.ephemeral]
        - {claim: spec.storage.ephemeral.volumeClaimTemplate.spec, unless: spec.storage.emptyDir}
