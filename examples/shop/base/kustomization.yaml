resources: [api.yaml, quota.yaml]
