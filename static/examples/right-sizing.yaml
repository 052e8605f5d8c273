# Three snapshots of a service that asks for far more than
# it uses.
apiVersion: apps/v1
kind: Deployment
metadata: {name: search}
spec:
  replicas: 2
  selector: {matchLabels: {app: search}}
  template:
    metadata: {labels: {app: search}}
    spec:
      containers:
      - name: app
        image: search:1
        resources:
          requests:
            cpu: "1"
            memory: 2Gi
          limits:
            memory: 4Gi
---
$ kubectl top pods --containers
POD                       NAME   CPU(cores)   MEMORY(bytes)
search-7c9f8d6b54-k2x9p   app    140m         610Mi
search-7c9f8d6b54-w8m4z   app    165m         590Mi
$ kubectl top pods --containers
POD                       NAME   CPU(cores)   MEMORY(bytes)
search-7c9f8d6b54-k2x9p   app    230m         640Mi
search-7c9f8d6b54-w8m4z   app    210m         820Mi
$ kubectl top pods --containers
POD                       NAME   CPU(cores)   MEMORY(bytes)
search-7c9f8d6b54-k2x9p   app    120m         600Mi
search-7c9f8d6b54-w8m4z   app    150m         630Mi
