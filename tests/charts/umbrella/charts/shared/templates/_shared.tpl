{{- define "shared.name" }}{{ .Release.Name }}-{{ .Chart.Name }}{{ end }}
{{- define "shared.render" }}
{{- tpl (toYaml .value) .context | fromYaml | merge dict | toYaml }}
{{- end }}
