# Its surge is worked out in operators/leader_worker_set.rs.
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: leader-worker-set}
spec:
  group: leaderworkerset.x-k8s.io
  kind: LeaderWorkerSet
  follows: LeaderWorkerSet 0.10
  pods:
    - name: leader
      when: spec.leaderWorkerTemplate.leaderTemplate
      runsAs: StatefulSet
      replicas: spec.replicas | 1
      template: spec.leaderWorkerTemplate.leaderTemplate
      labels:
        leaderworkerset.sigs.k8s.io/name: "{name}"
        leaderworkerset.sigs.k8s.io/worker-index: "0"
      storage: &storage {each: spec.leaderWorkerTemplate.volumeClaimTemplates, claim: .spec}
    - name: worker
      when: spec.leaderWorkerTemplate.leaderTemplate
      runsAs: StatefulSet
      replicas: spec.leaderWorkerTemplate.size | 1
      plus: -1
      times: spec.replicas | 1
      template: spec.leaderWorkerTemplate.workerTemplate
      labels: &labels {leaderworkerset.sigs.k8s.io/name: "{name}"}
      storage: *storage
    # Without a template of its own, the leader is one more worker.
    - unless: spec.leaderWorkerTemplate.leaderTemplate
      runsAs: StatefulSet
      replicas: spec.replicas | 1
      times: spec.leaderWorkerTemplate.size | 1
      template: spec.leaderWorkerTemplate.workerTemplate
      labels: *labels
      storage: *storage
