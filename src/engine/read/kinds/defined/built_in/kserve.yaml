# It runs on Knative unless its annotation says otherwise.
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: kserve}
spec:
  group: serving.kserve.io
  kind: InferenceService
  follows: KServe 0.20
  pods:
    - name: predictor
      each: spec.predictor
      unless: metadata.annotations[serving.kserve.io/deploymentMode] = ModelMesh
      suspendedWhen: metadata.annotations[serving.kserve.io/stop] = true
      replicas: 1
      atLeast: .minReplicas
      maxReplicas: .maxReplicas
      unbounded: true
      podSpec: .
      podLabels: .labels
      podAnnotations: .annotations | metadata.annotations
      labels: {serving.kserve.io/inferenceservice: "{name}", component: predictor}
      containers:
        - name: kserve-container
          each: .model | .sklearn | .xgboost | .tensorflow | .pytorch | .triton |
            .onnx | .huggingface | .pmml | .lightgbm | .paddle
          resources: .resources
          defaults: &defaults {requests: {cpu: "1", memory: 2Gi}, limits: {cpu: "1", memory: 2Gi}}
        - {each: .containers, when: .name = kserve-container, defaults: *defaults}
        # A custom predictor's only container serves, whatever its name.
        - each: .containers
          unless:
            - spec.predictor.model
            - spec.predictor.containers[name=kserve-container]
          defaults: *defaults
        - name: storage-initializer
          role: init
          when: .model.storageUri | .sklearn.storageUri | .xgboost.storageUri | .tensorflow.storageUri |
            .pytorch.storageUri | .triton.storageUri | .onnx.storageUri | .huggingface.storageUri
          defaults: {requests: {cpu: 100m, memory: 100Mi}, limits: {cpu: "1", memory: 1Gi}}
        - &queue-proxy
          name: queue-proxy
          unless:
            - metadata.annotations[serving.kserve.io/deploymentMode] = RawDeployment
            - metadata.annotations[serving.kserve.io/deploymentMode] = Standard
          defaults: {requests: {cpu: 25m}}
    - name: transformer
      each: spec.transformer
      unless: metadata.annotations[serving.kserve.io/deploymentMode] = ModelMesh
      suspendedWhen: metadata.annotations[serving.kserve.io/stop] = true
      replicas: 1
      atLeast: .minReplicas
      maxReplicas: .maxReplicas
      unbounded: true
      podSpec: .
      podLabels: .labels
      podAnnotations: .annotations | metadata.annotations
      labels: {serving.kserve.io/inferenceservice: "{name}", component: transformer}
      containers: &custom
        - {name: kserve-container, each: .art, resources: .resources, defaults: *defaults}
        - {each: .containers, defaults: *defaults}
        - *queue-proxy
    - name: explainer
      each: spec.explainer
      unless: metadata.annotations[serving.kserve.io/deploymentMode] = ModelMesh
      suspendedWhen: metadata.annotations[serving.kserve.io/stop] = true
      replicas: 1
      atLeast: .minReplicas
      maxReplicas: .maxReplicas
      unbounded: true
      podSpec: .
      podLabels: .labels
      podAnnotations: .annotations | metadata.annotations
      labels: {serving.kserve.io/inferenceservice: "{name}", component: explainer}
      containers: *custom
  incompleteWhen:
    - spec.predictor.workerSpec
    - spec.predictor.logger
    - spec.predictor.batcher
