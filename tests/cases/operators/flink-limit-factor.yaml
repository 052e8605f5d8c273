# A memory limit is cut off at a whole mebibyte.
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata: {name: stream}
spec:
  flinkConfiguration: {kubernetes.jobmanager.memory.limit-factor: "1.2"}
  jobManager: {resource: {cpu: 1, memory: 1024m}}
