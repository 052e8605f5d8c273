apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: elastic-agent}
spec:
  group: agent.k8s.elastic.co
  kind: Agent
  follows: ECK 3.5
  pods:
    - &set
      each: spec.deployment
      runsAs: Deployment
      strategy: .strategy | .updateStrategy
      replicas: .replicas | 1
      template: .podTemplate
      labels: {common.k8s.elastic.co/type: agent, agent.k8s.elastic.co/name: "{name}"}
      containers:
        - name: agent
          when: spec.resources.requests | spec.resources.limits
          resources: spec.resources
          overridesTemplate: true
        - name: agent
          when: spec.mode = fleet
          defaults: {requests: &fleet {cpu: 200m, memory: 1Gi}, limits: *fleet}
          defaultsFill: block
        - name: agent
          defaults: {requests: &alone {cpu: 200m, memory: 400Mi}, limits: *alone}
          defaultsFill: block
      storage: {each: .volumeClaimTemplates, claim: .spec}
    - {<<: *set, each: spec.daemonSet, runsAs: DaemonSet}
    - {<<: *set, each: spec.statefulSet, runsAs: StatefulSet}
