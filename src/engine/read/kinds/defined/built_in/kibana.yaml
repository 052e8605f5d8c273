apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: kibana}
spec:
  group: kibana.k8s.elastic.co
  kind: Kibana
  follows: ECK 3.5
  pods:
    - runsAs: Deployment
      replicas: spec.count | 0
      template: spec.podTemplate
      labels: {common.k8s.elastic.co/type: kibana, kibana.k8s.elastic.co/name: "{name}"}
      containers:
        - name: kibana
          when: .resources.requests | .resources.limits
          resources: .resources
          overridesTemplate: true
        - name: kibana
          defaults: {requests: {memory: 2Gi}, limits: {memory: 2Gi}}
          defaultsFill: block
        - {name: metricbeat, when: spec.monitoring.metrics}
        - {name: filebeat, when: spec.monitoring.logs}
        - name: elastic-internal-init
          role: init
          defaults: {requests: {cpu: 100m, memory: 50Mi}, limits: {cpu: 100m, memory: 50Mi}}
          defaultsFill: block
        - name: elastic-internal-init-keystore
          role: init
          when: spec.secureSettings
          defaults: {requests: {cpu: 100m, memory: 128Mi}, limits: {cpu: 100m, memory: 128Mi}}
          defaultsFill: block
        - {each: spec.podTemplate.spec.initContainers, role: init, sameAs: kibana}
