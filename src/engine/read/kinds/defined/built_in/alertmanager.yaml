apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: alertmanager}
spec:
  group: monitoring.coreos.com
  kind: Alertmanager
  follows: Prometheus Operator 0.93
  pods:
    - runsAs: StatefulSet
      replicas: spec.replicas | 1
      podSpec: spec
      podMetadata: spec.podMetadata
      labels:
        app.kubernetes.io/name: alertmanager
        app.kubernetes.io/instance: "{name}"
        app.kubernetes.io/managed-by: prometheus-operator
        alertmanager: "{name}"
      # Its ports are then the node's.
      antiAffinity: {when: spec.hostNetwork}
      containers:
        - name: alertmanager
          resources: spec.resources
          defaults: {requests: {memory: 200Mi}}
        - name: config-reloader
          defaults: &reloader
            requests: {cpu: 10m, memory: 50Mi}
            limits: {cpu: 10m, memory: 50Mi}
        - {name: init-config-reloader, role: init, defaults: *reloader}
      storage:
        - claim: spec.storage.volumeClaimTemplate.spec
          unless: [spec.storage.emptyDir, spec.storage.ephemeral]
        - {claim: spec.storage.ephemeral.volumeClaimTemplate.spec, unless: spec.storage.emptyDir}
