apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: mq}
spec:
  persistence: {storage: 0Gi}
  override:
    statefulSet:
      spec:
        volumeClaimTemplates:
          - metadata: {name: persistence}
            spec: {resources: {requests: {storage: 8Gi}}}
