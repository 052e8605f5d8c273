apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: mq}
spec:
  secretBackend:
    vault:
      role: mq
      defaultUserPath: kv/mq
      annotations: {vault.hashicorp.com/agent-requests-cpu: 50m}
---
apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: no-updater}
spec:
  secretBackend:
    vault: {role: mq, defaultUserPath: kv/mq, defaultUserUpdaterImage: ""}
