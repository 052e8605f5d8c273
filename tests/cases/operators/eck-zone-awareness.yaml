# The operator's spread over zones is not modelled.
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: logs}
spec: {nodeSets: [{name: all, count: 3, zoneAwareness: {}}]}
