# It runs on Knative unless its annotation says otherwise. How it then rolls, and what a runtime in
# the input changes, is in operators/kserve.rs.
apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: kserve}
spec:
  group: serving.kserve.io
  kind: InferenceService
  follows: KServe 0.20
  pods:
    - &component
      name: predictor
      each: spec.predictor
      unless: metadata.annotations[serving.kserve.io/deploymentMode] = ModelMesh
      suspendedWhen: metadata.annotations[serving.kserve.io/stop] = true
      runsAs: Deployment
      strategy: .deploymentStrategy
      replicas: 1
      atLeast: .minReplicas
      maxReplicas: .maxReplicas
      unbounded: true
      podSpec: .
      podLabels: [.labels, metadata.labels]
      podAnnotations: [.annotations, metadata.annotations]
      labels: {serving.kserve.io/inferenceservice: "{name}", component: predictor}
      containers:
        - &server
          name: kserve-container
          each: &model .model | .sklearn | .xgboost | .tensorflow | .pytorch | .triton |
            .onnx | .huggingface | .pmml | .lightgbm | .paddle | .art
          resources: .resources
          defaults: &defaults {requests: {cpu: "1", memory: 2Gi}, limits: {cpu: "1", memory: 2Gi}}
        # A custom predictor's first container serves, whatever its name.
        - each: .containers[0]
          unless: spec.predictor.model | spec.predictor.sklearn | spec.predictor.xgboost |
            spec.predictor.tensorflow | spec.predictor.pytorch | spec.predictor.triton |
            spec.predictor.onnx | spec.predictor.huggingface | spec.predictor.pmml |
            spec.predictor.lightgbm | spec.predictor.paddle
          defaults: *defaults
        - &initializer
          name: storage-initializer
          role: init
          each: *model
          when: .storageUri | .storage
          unless: [.storageUri | .uri | . = pvc://*, .storageUri | .uri | . = oci*]
          defaults: &helper {requests: {cpu: 100m, memory: 100Mi}, limits: {cpu: "1", memory: 1Gi}}
        - &addresses
          <<: *initializer
          each: .storageUris | .containers[0].env[name=STORAGE_URI].value
          when: []
        - &modelcar
          name: modelcar
          each: .model | .sklearn | .xgboost | .tensorflow | .pytorch | .triton | .onnx | .huggingface |
            .pmml | .lightgbm | .paddle | .storageUris | .containers[0].env[name=STORAGE_URI].value
          when: .storageUri | .uri | . = oci*
          unless: .storageUri | .uri | . = oci+native://*
          defaults: {requests: {cpu: 10m, memory: 15Mi}, limits: {cpu: 10m, memory: 15Mi}}
        - &modelcar-init {<<: *modelcar, name: modelcar-init, role: init}
        - &agent {name: agent, when: .logger | .batcher, defaults: *helper}
        # A server with no model of its own has an agent that fetches TrainedModels.
        - name: agent
          each: *model
          unless:
            - .storageUri | .storage | spec.predictor.storageUris
            - spec.predictor.huggingface | spec.predictor.containers
            - .modelFormat.name = huggingface
          defaults: *helper
        - {<<: *agent, when: ".containers[0].env[name=MULTI_MODEL_SERVER].value = true"}
        - &queue-proxy
          name: queue-proxy
          unless:
            - metadata.annotations[serving.kserve.io/deploymentMode] = RawDeployment
            - metadata.annotations[serving.kserve.io/deploymentMode] = Standard
          defaults: {requests: {cpu: 25m}}
    - <<: *component
      name: transformer
      each: spec.transformer
      unless: []
      labels: {serving.kserve.io/inferenceservice: "{name}", component: transformer}
      containers: &custom
        - *server
        - {each: ".containers[0]", defaults: *defaults}
        - *initializer
        - *addresses
        - *modelcar
        - *modelcar-init
        - *agent
        - *queue-proxy
    - <<: *component
      name: explainer
      each: spec.explainer
      labels: {serving.kserve.io/inferenceservice: "{name}", component: explainer}
      containers: *custom
  # `default` holds the components in `v1alpha2`.
  incompleteWhen: [spec.predictor.workerSpec, spec.canary, spec.default]
