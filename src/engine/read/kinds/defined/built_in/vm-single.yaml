apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: vm-single}
spec:
  group: operator.victoriametrics.com
  kind: VMSingle
  follows: VictoriaMetrics Operator 0.72
  pods:
    - runsAs: Pods
      replicas: .replicaCount | 1
      podSpec: .
      podMetadata: .podMetadata
      labels: {app.kubernetes.io/name: vmsingle, app.kubernetes.io/instance: "{name}"}
      containers:
        - {name: vmsingle, when: .useDefaultResources = false, resources: .resources}
        - name: vmsingle
          unless: .useDefaultResources = false
          resources: .resources
          defaults: {requests: {cpu: 150m, memory: 500Mi}, limits: {cpu: 1200m, memory: 1500Mi}}
          defaultsFill: resource
      storage: {claim: .storage}
  incompleteWhen: spec.vmBackup
