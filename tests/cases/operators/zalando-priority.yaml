apiVersion: v1
kind: ResourceQuota
metadata: {name: urgent}
spec:
  hard: {pods: "1"}
  scopeSelector:
    matchExpressions: [{scopeName: PriorityClass, operator: In, values: [urgent]}]
---
apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {name: pg}
spec:
  teamId: shop
  numberOfInstances: 2
  volume: {size: 5Gi}
  podPriorityClassName: urgent
