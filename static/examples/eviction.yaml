# The node is short of memory. The BestEffort pod is not
# the first to go.
apiVersion: v1
kind: Node
metadata: {name: node-1}
status:
  capacity: {cpu: "2", memory: 4Gi, ephemeral-storage: 20Gi, pods: "110"}
  allocatable: {cpu: 1930m, memory: 3300Mi, ephemeral-storage: 17Gi, pods: "110"}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: important}
value: 1000
---
apiVersion: v1
kind: Pod
metadata: {name: database}
spec:
  containers:
  - name: app
    image: app:1
    resources:
      limits: {cpu: "1", memory: 1536Mi}
---
apiVersion: v1
kind: Pod
metadata: {name: reports}
spec:
  containers:
  - name: app
    image: app:1
    resources:
      requests: {cpu: 100m, memory: 512Mi}
      limits: {memory: 1536Mi}
---
apiVersion: v1
kind: Pod
metadata: {name: cache}
spec:
  containers:
  - name: app
    image: app:1
    resources:
      requests: {cpu: 100m, memory: 128Mi}
      limits: {memory: 512Mi}
---
apiVersion: v1
kind: Pod
metadata: {name: agent}
spec:
  priorityClassName: important
  containers:
  - name: app
    image: app:1
---
$ kubectl top pods
NAME       CPU(cores)   MEMORY(bytes)
database   420m         1400Mi
reports    90m          1250Mi
cache      15m          450Mi
agent      8m           300Mi
