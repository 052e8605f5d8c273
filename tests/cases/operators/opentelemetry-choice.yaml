# `true`, in any case, picks a collector only where there is one.
apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
metadata: {name: small, namespace: crowded}
spec: {mode: sidecar, resources: {requests: {cpu: 10m}}}
---
apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
metadata: {name: large, namespace: crowded}
spec: {mode: sidecar, resources: {requests: {cpu: 200m}}}
---
apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
metadata: {name: only, namespace: quiet}
spec: {mode: sidecar, resources: {requests: {cpu: 30m}}}
---
apiVersion: v1
kind: Pod
metadata: {name: unsure, namespace: crowded, annotations: {sidecar.opentelemetry.io/inject: "true"}}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 1}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: named, namespace: crowded, annotations: {sidecar.opentelemetry.io/inject: large}}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 1}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: loud, namespace: quiet, annotations: {sidecar.opentelemetry.io/inject: "TRUE"}}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 1}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: refusing, namespace: quiet, annotations: {sidecar.opentelemetry.io/inject: "False"}}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 1}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: traced, namespace: quiet, annotations: {instrumentation.opentelemetry.io/inject-java: "true"}}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 1}}}]}
