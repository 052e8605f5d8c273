apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "shared.name" . }}
  namespace: {{ .Release.Namespace }}
spec:
  replicas: {{ required "replicas must be set" .Values.replicas }}
  template:
    spec:
      initContainers:
        - name: wait
          resources:
            requests:
              cpu: 5m
            limits:
              memory: {{ .Values.memoryLimitMi }}Mi
      containers:
        - name: app
          resources: {{- include "shared.render" (dict "value" .Values.resources "context" $) | nindent 12 }}
        {{- toYaml .Values.sidecars | nindent 8 }}
