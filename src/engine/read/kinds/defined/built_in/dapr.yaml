apiVersion: podfit/v1
kind: Injector
metadata: {name: dapr}
spec:
  follows: Dapr 1.15
  annotations: {dapr.io/enabled: ["true", "t", "yes", "y", "on", "1"]}
  containers:
    - name: daprd
      overrides:
        requests: {cpu: dapr.io/sidecar-cpu-request, memory: dapr.io/sidecar-memory-request}
        limits: {cpu: dapr.io/sidecar-cpu-limit, memory: dapr.io/sidecar-memory-limit}
