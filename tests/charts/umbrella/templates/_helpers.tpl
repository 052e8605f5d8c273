{{ define "cache.owner" }}umbrella{{ end }}
{{ define "shared.name" }} {{ end }}
