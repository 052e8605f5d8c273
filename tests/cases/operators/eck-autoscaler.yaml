# The autoscaler gives this node set its count and sizes, which are not modelled.
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: logs}
spec: {nodeSets: [{name: data}]}
---
apiVersion: autoscaling.k8s.elastic.co/v1alpha1
kind: ElasticsearchAutoscaler
metadata: {name: logs}
spec: {elasticsearchRef: {name: logs}}
