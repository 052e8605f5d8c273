# For kinds that run pods, or scale another's, and show no sign of it. Totals are "at least".
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: not-counted}
spec:
  group: example.org
  kind: NotCounted
  follows: no operator
  pods: []
  incompleteWhen: metadata
