apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: elasticsearch}
spec:
  group: elasticsearch.k8s.elastic.co
  kind: Elasticsearch
  follows: ECK 3.5
  pods:
    - each: spec.nodeSets
      runsAs: StatefulSet
      replicas: .count | 0
      template: .podTemplate
      labels:
        common.k8s.elastic.co/type: elasticsearch
        elasticsearch.k8s.elastic.co/cluster-name: "{name}"
        elasticsearch.k8s.elastic.co/statefulset-name: "{name}-es-{item}"
      containers:
        - name: elasticsearch
          when: .resources.requests | .resources.limits
          resources: .resources
          overridesTemplate: true
        - name: elasticsearch
          defaults: {requests: {memory: 2Gi}, limits: {memory: 2Gi}}
          defaultsFill: block
        - {name: metricbeat, when: spec.monitoring.metrics}
        - {name: filebeat, when: spec.monitoring.logs}
        - name: elastic-internal-init-filesystem
          role: init
          defaults: {requests: {cpu: 100m, memory: 50Mi}, limits: {cpu: 100m, memory: 50Mi}}
          defaultsFill: block
        - &keystore
          name: elastic-internal-init-keystore
          role: init
          when: spec.secureSettings
          unless: metadata.annotations[eck.k8s.elastic.co/file-based-secure-settings] = true
          defaults: {requests: {cpu: 500m, memory: 196Mi}, limits: {cpu: 500m, memory: 196Mi}}
          defaultsFill: block
        - {<<: *keystore, when: "spec.remoteClusters[0].apiKey"}
        - {name: elastic-internal-suspend, role: init, sameAs: elasticsearch}
        - {each: .podTemplate.spec.initContainers, role: init, sameAs: elasticsearch}
      storage:
        - {each: .volumeClaimTemplates, claim: .spec}
        - name: elasticsearch-data
          size: 1Gi
          unless:
            - .volumeClaimTemplates
            - .podTemplate.spec.volumes[name=elasticsearch-data]
      # The operator's spread over zones is not modelled.
      incompleteWhen: .zoneAwareness
