apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "shared.name" . }}
data:
  values: {{ toJson .Values | quote }}
