apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata: {name: halved}
spec:
  maxReplicaCount: 10
  scalingStrategy:
    strategy: custom
    customScalingQueueLengthDeduction: 1
    customScalingRunningJobPercentage: "0.5"
  triggers: [{type: rabbitmq, metadata: {queueName: work}}]
  jobTargetRef:
    template:
      metadata: {labels: {app: halved}}
      spec:
        restartPolicy: Never
        containers: [{name: app, image: app, resources: {requests: {cpu: 100m}}}]
---
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata: {name: eager}
spec:
  minReplicaCount: 2
  maxReplicaCount: 10
  scalingStrategy: {strategy: eager}
  triggers: [{type: rabbitmq, metadata: {queueName: work}}]
  jobTargetRef:
    template:
      metadata: {labels: {app: eager}}
      spec:
        restartPolicy: Never
        containers: [{name: app, image: app, resources: {requests: {cpu: 100m}}}]
---
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata: {name: stopped}
spec:
  maxReplicaCount: 0
  triggers: [{type: rabbitmq, metadata: {queueName: work}}]
  jobTargetRef:
    template:
      metadata: {labels: {app: stopped}}
      spec:
        restartPolicy: Never
        containers: [{name: app, image: app, resources: {requests: {cpu: 100m}}}]
