# Its InferenceService's pods load it.
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: kserve-trained-model}
spec:
  group: serving.kserve.io
  kind: TrainedModel
  follows: KServe 0.20
  pods: []
