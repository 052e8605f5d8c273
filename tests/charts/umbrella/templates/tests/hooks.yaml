{{- range list "test" "pre-install, Pre-Upgrade" "crd-install" }}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ splitList "," . | first }}
  annotations:
    helm.sh/hook: {{ . }}
{{- end }}
