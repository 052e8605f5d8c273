# Spark's sizes replace those of a template's first container, whatever its name.
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: report}
spec:
  type: Scala
  driver:
    template: {spec: {containers: [{name: main, resources: {requests: {cpu: 3}}}]}}
  executor: {}
