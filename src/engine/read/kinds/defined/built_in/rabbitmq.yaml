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
      labels:
        app.kubernetes.io/name: "{name}"
        app.kubernetes.io/component: rabbitmq
        app.kubernetes.io/part-of: rabbitmq
      containers:
        - name: rabbitmq
          resources: spec.resources
          defaults: {requests: {cpu: "1", memory: 2Gi}, limits: {cpu: "2", memory: 2Gi}}
          defaultsFill: block
        - name: setup-container
          role: init
          defaults: {requests: {cpu: 20m, memory: 64Mi}, limits: {cpu: 20m, memory: 64Mi}}
      storage:
        - name: persistence
          unless: spec.override.statefulSet.spec.volumeClaimTemplates
          size: spec.persistence.storage | 10Gi
          class: spec.persistence.storageClassName
        - {each: spec.override.statefulSet.spec.volumeClaimTemplates, claim: .spec}
