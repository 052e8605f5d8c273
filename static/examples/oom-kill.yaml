# The heap and the volume can each take all the memory that
# there is.
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders}
spec:
  replicas: 2
  selector: {matchLabels: {app: orders}}
  template:
    metadata: {labels: {app: orders}}
    spec:
      volumes:
      - name: scratch
        emptyDir: {medium: Memory}
      containers:
      - name: app
        image: orders:1
        env:
        - {name: JAVA_TOOL_OPTIONS, value: -Xmx1g}
        resources:
          requests: {cpu: 500m, memory: 1Gi}
          limits: {memory: 1Gi, ephemeral-storage: 2Gi}
---
$ kubectl get pods
NAME                      READY   STATUS      RESTARTS   AGE
orders-6d5f7c9b8d-x2k4q   0/1     OOMKilled   4          12m
