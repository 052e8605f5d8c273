# Monitoring adds two containers without sizes. Settings kept in files need no keystore.
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: logs, annotations: {eck.k8s.elastic.co/file-based-secure-settings: "true"}}
spec:
  version: 9.5.0
  secureSettings: [{secretName: keys}]
  monitoring:
    metrics: {elasticsearchRefs: [{name: watch}]}
    logs: {elasticsearchRefs: [{name: watch}]}
  nodeSets: [{name: all, count: 1}]
---
apiVersion: agent.k8s.elastic.co/v1alpha1
kind: Agent
metadata: {name: fleet}
spec: {mode: fleet, deployment: {}}
---
apiVersion: agent.k8s.elastic.co/v1alpha1
kind: Agent
metadata: {name: alone}
spec: {daemonSet: {}}
---
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: remote}
spec:
  remoteClusters: [{name: other, apiKey: {access: {search: {names: [events]}}}}]
  nodeSets: [{name: all, count: 1}]
