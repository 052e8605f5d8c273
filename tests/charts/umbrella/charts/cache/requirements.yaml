dependencies:
  - name: metrics
    version: "*"
    condition: metrics.enabled
