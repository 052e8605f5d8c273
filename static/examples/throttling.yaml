# It uses a tenth of a core on average, and is still
# throttled.
apiVersion: apps/v1
kind: Deployment
metadata: {name: checkout}
spec:
  replicas: 3
  selector: {matchLabels: {app: checkout}}
  template:
    metadata: {labels: {app: checkout}}
    spec:
      containers:
      - name: app
        image: checkout:1
        resources:
          requests: {cpu: 100m, memory: 256Mi}
          limits: {cpu: 200m, memory: 256Mi}
---
$ kubectl exec deploy/checkout -- cat /sys/fs/cgroup/cpu.stat
usage_usec 361200000
nr_periods 36000
nr_throttled 12240
throttled_usec 856800000
