apiVersion: podfit/v1
kind: Injector
metadata: {name: vault-agent}
spec:
  follows: Vault Agent Injector 1.7
  annotations: {vault.hashicorp.com/agent-inject: &truthy ["true", "t", "1"]}
  exceptNamespaces: [kube-system, kube-public]
  containers:
    - name: vault-agent-init
      role: init
      unless: {vault.hashicorp.com/agent-pre-populate: ["false", "f", "0"]}
      resources: &resources
        requests: {cpu: 250m, memory: 64Mi}
        limits: {cpu: 500m, memory: 128Mi}
      overrides: &overrides
        requests:
          cpu: vault.hashicorp.com/agent-requests-cpu
          memory: vault.hashicorp.com/agent-requests-mem
          ephemeral-storage: vault.hashicorp.com/agent-requests-ephemeral
        limits:
          cpu: vault.hashicorp.com/agent-limits-cpu
          memory: vault.hashicorp.com/agent-limits-mem
          ephemeral-storage: vault.hashicorp.com/agent-limits-ephemeral
    - name: vault-agent
      unless: {vault.hashicorp.com/agent-pre-populate-only: *truthy}
      resources: *resources
      overrides: *overrides
