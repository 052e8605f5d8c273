{{- range $name := list "web" "worker" }}
{{- $values := get $.Values $name }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $.Release.Name }}-{{ $name }}
spec:
  replicas: {{ $values.replicas }}
  selector:
    matchLabels: { app: {{ $name }} }
  template:
    metadata:
      labels: { app: {{ $name }} }
    spec:
      containers:
        - name: {{ $name }}
          image: example.com/shop/{{ $name }}:2.4
          resources:
            {{- toYaml $values.resources | nindent 12 }}
{{- end }}
