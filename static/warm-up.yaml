# What most installations have and the examples lack. The worker analyses it while the page is idle.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Service
    metadata: { name: agent }
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: { name: metrics }
    spec:
      minAvailable: 1
      selector:
        matchLabels: { prometheus: metrics }
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: agent
      annotations: { team: platform }
    spec:
      selector:
        matchLabels: { app: agent }
      template:
        metadata:
          labels: { app: agent }
        spec:
          nodeSelector: { kubernetes.io/os: linux }
          tolerations:
            - operator: Exists
          affinity:
            podAntiAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 1
                  podAffinityTerm: { topologyKey: kubernetes.io/hostname }
          volumes:
            - name: tmp
              emptyDir: { medium: Memory }
          containers:
            - name: agent
              image: agent
              args: [--verbose]
              ports:
                - containerPort: 80
              env:
                - name: CONFIG
                  value: |
                    level: info
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: { name: metrics }
spec: { replicas: 2, retention: 1d }
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: { name: agent }
spec: { jobLabel: app }
