# The autoscaler counts shards, of 2 pods each.
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAgent
metadata: {name: agent}
spec:
  replicaCount: 2
  hpa: {minReplicas: 2, maxReplicas: 4}
  rollingUpdate: {maxSurge: 100%}
