# A node set's `resources` wins over its template, amount by amount. Kibana has 2Gi unless set.
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: logs}
spec:
  nodeSets:
    - name: data
      count: 2
      resources: {requests: {memory: 4Gi}}
      podTemplate:
        spec:
          containers: [{name: elasticsearch, resources: {requests: {cpu: "1", memory: 8Gi}}}]
---
apiVersion: kibana.k8s.elastic.co/v1
kind: Kibana
metadata: {name: logs}
spec: {count: 1}
