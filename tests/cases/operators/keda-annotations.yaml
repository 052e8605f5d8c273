apiVersion: apps/v1
kind: Deployment
metadata: {name: capped}
spec:
  replicas: 3
  selector: {matchLabels: {app: capped}}
  template:
    metadata: {labels: {app: capped}}
    spec:
      containers: [{name: app, image: app, resources: {requests: {cpu: 100m}}}]
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: capped, annotations: {autoscaling.keda.sh/paused-scale-out: "true"}}
spec:
  scaleTargetRef: {name: capped}
  maxReplicaCount: 20
  triggers: [{type: rabbitmq, metadata: {queueName: work}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: woken}
spec:
  replicas: 0
  selector: {matchLabels: {app: woken}}
  template:
    metadata: {labels: {app: woken}}
    spec:
      containers: [{name: app, image: app, resources: {requests: {cpu: 100m}}}]
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: woken, annotations: {autoscaling.keda.sh/force-activation: "true"}}
spec:
  scaleTargetRef: {name: woken}
  maxReplicaCount: 20
  triggers: [{type: rabbitmq, metadata: {queueName: work}}]
