# Give the init container a CPU limit of 1 too, and the pod
# is Guaranteed.
apiVersion: v1
kind: Pod
metadata: {name: api}
spec:
  initContainers:
  - name: migrate
    image: api:1
    resources:
      requests: {cpu: "1", memory: 512Mi}
      limits: {memory: 512Mi}
  containers:
  - name: app
    image: api:1
    resources:
      limits: {cpu: "1", memory: 512Mi}
