apiVersion: podfit/v1
kind: Injector
metadata: {name: dapr}
spec:
  follows: Dapr 1.18
  annotations: {dapr.io/enabled: &truthy ["true", "t", "yes", "y", "on", "1"]}
  containers:
    - name: daprd
      unless: {dapr.io/enable-native-sidecar: *truthy}
      overrides: &overrides
        requests: {cpu: dapr.io/sidecar-cpu-request, memory: dapr.io/sidecar-memory-request}
        limits: {cpu: dapr.io/sidecar-cpu-limit, memory: dapr.io/sidecar-memory-limit}
        allOrNone: true
    - {name: daprd, role: sidecar, overrides: *overrides}
