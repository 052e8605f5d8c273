# Its claims are in operators/shared_claims.rs.
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: jobset}
spec:
  group: jobset.x-k8s.io
  kind: JobSet
  follows: JobSet 0.12
  pods:
    - each: spec.replicatedJobs
      runsAs: Job
      suspendedWhen: spec.suspend
      replicas: .template.spec.parallelism | 1
      atMost: .template.spec.completions
      times: .replicas | 1
      template: .template.spec.template
      labels:
        jobset.sigs.k8s.io/jobset-name: "{name}"
        jobset.sigs.k8s.io/replicatedjob-name: "{item}"
