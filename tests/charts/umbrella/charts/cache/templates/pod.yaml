{{ define "cache.owner" }}cache{{ end -}}
apiVersion: v1
kind: Pod
metadata:
  name: {{ include "shared.name" . }}
  annotations:
    owner: {{ include "cache.owner" . }}
    template: {{ .Template.Name }}
spec:
  containers:
    - name: cache
      resources:
        requests:
          cpu: "{{ .Values.cpu }}"
          memory: {{ .Values.memory | default "32Mi" | quote }}
