apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: rabbitmq}
spec:
  group: rabbitmq.com
  kind: RabbitmqCluster
  follows: RabbitMQ Cluster Operator 2.22
  pods:
    - runsAs: StatefulSet
      replicas: spec.override.statefulSet.spec.replicas | spec.replicas | 1
      template: spec.override.statefulSet.spec.template
      podSpec: spec
      podAnnotations: spec.secretBackend.vault.annotations
      labels:
        app.kubernetes.io/name: "{name}"
        app.kubernetes.io/component: rabbitmq
        app.kubernetes.io/part-of: rabbitmq
      containers:
        - name: rabbitmq
          resources: spec.resources
          defaults: {requests: {cpu: "1", memory: 2Gi}, limits: {cpu: "2", memory: 2Gi}}
          defaultsFill: block
        - name: default-user-credential-updater
          when: spec.secretBackend.vault.defaultUserPath
          unless: "spec.secretBackend.vault.defaultUserUpdaterImage = "
          defaults: {requests: {cpu: 10m, memory: 512Ki}, limits: {cpu: 500m, memory: 128Mi}}
        - name: setup-container
          role: init
          defaults: {requests: {cpu: 20m, memory: 64Mi}, limits: {cpu: 20m, memory: 64Mi}}
      storage:
        - name: persistence
          unless: spec.override.statefulSet.spec.volumeClaimTemplates
          size: spec.persistence.storage | 10Gi
          class: spec.persistence.storageClassName
        - each: spec.override.statefulSet.spec.volumeClaimTemplates
          unless: [spec.persistence.storage = 0, spec.persistence.storage = 0Gi]
          claim: .spec
