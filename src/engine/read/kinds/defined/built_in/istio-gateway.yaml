apiVersion: podfit/v1
kind: WorkloadKind
metadata: {name: istio-gateway}
spec:
  group: gateway.networking.k8s.io
  kind: Gateway
  follows: Istio 1.30
  pods:
    - runsAs: Deployment
      when: .gatewayClassName = istio*
      # Three point at a proxy that something else runs.
      unless: [.gatewayClassName = istio-remote, ".addresses[type=Hostname]", ".addresses[1]"]
      incompleteWhen: .infrastructure.parametersRef
      podMetadata: .infrastructure
      labels: {gateway.networking.k8s.io/gateway-name: "{name}", sidecar.istio.io/inject: "false"}
      containers:
        - name: istio-proxy
          defaults: {requests: {cpu: 100m, memory: 128Mi}, limits: {cpu: 2, memory: 1Gi}}
