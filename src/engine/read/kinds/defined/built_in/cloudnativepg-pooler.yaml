apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: cloudnativepg-pooler}
spec:
  group: postgresql.cnpg.io
  kind: Pooler
  follows: CloudNativePG 1.30
  pods:
    - runsAs: Deployment
      strategy: spec.deploymentStrategy
      replicas: spec.instances | 1
      template: spec.template
      labels:
        cnpg.io/poolerName: "{name}"
        cnpg.io/podRole: pooler
        app.kubernetes.io/name: postgresql
        app.kubernetes.io/component: pooler
        app.kubernetes.io/managed-by: cloudnative-pg
      containers:
        - {name: pgbouncer}
        - {name: bootstrap-controller, role: init, resources: spec.template.spec.resources}
