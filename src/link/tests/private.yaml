# secret-comment
apiVersion: v1
kind: Secret
metadata: {name: acme-token, namespace: acme-prod}
stringData:
  token: secret-token
---
apiVersion: v1
kind: ConfigMap
metadata: {name: acme-settings, namespace: acme-prod}
data:
  secret-key.conf: |
    url = secret-url
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: acme-billing
  namespace: acme-prod
  annotations:
    owner: secret-owner@example.com
spec:
  replicas: 3
  selector:
    matchLabels: &labels {acme.example/team: billing}
  template:
    metadata:
      labels: *labels
    spec:
      imagePullSecrets: [{name: secret-registry}]
      containers:
      - args: [--key=secret-argument]
        name: controller
        image: registry.example.com/secret-image:1.2 # secret-remark
        command: [sh, -c, "exec secret-program"]
        env:
        - {name: SECRET-NAME, value: secret-value}
        - name: JAVA_TOOL_OPTIONS
          value: -Dpassword=secret-password -Xmx1g -Dhost=secret-host
        readinessProbe:
          httpGet: {path: /secret-path, port: 8080}
          initialDelaySeconds: 20
        resources:
          requests: {cpu: 250m, memory: 512Mi}
          limits: {memory: 512Mi}
