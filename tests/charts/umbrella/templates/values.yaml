---apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "shared.name" . }}
data:
  values: {{ toJson .Values | quote }}
  subcharts: {{ keys .Subcharts | sortAlpha | join " " }}
  dependencies: "{{ range .Chart.Dependencies }}{{ .Name }} {{ end }}"
  kubernetes: {{ .Capabilities.KubeVersion.Version }} {{ .Capabilities.KubeVersion }}
---
# Only a comment.
---
apiVersion: v1
kind: Namespace
metadata:
  name: {{ .Release.Namespace }}
