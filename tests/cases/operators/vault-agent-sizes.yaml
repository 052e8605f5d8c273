apiVersion: v1
kind: Pod
metadata:
  name: once
  annotations:
    vault.hashicorp.com/agent-inject: "true"
    vault.hashicorp.com/agent-pre-populate-only: "true"
spec:
  containers: [{name: app, image: app, resources: {limits: {cpu: 200m, memory: 256Mi}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: sized
  annotations:
    vault.hashicorp.com/agent-inject: "true"
    vault.hashicorp.com/agent-limits-cpu: ""
    vault.hashicorp.com/agent-requests-mem: 32Mi
    vault.hashicorp.com/agent-limits-ephemeral: 1Gi
spec:
  containers: [{name: app, image: app, resources: {limits: {cpu: 200m, memory: 256Mi}}}]
