apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: first}
spec:
  replicas: 4
  selector: {matchLabels: {app: first}}
  template:
    metadata: {labels: {app: first}}
    spec:
      containers: [{name: app, image: app, resources: {requests: {cpu: 100m}}}]
  strategy:
    canary:
      steps:
      - experiment: {templates: [{name: old, specRef: stable}, {name: new, specRef: canary, replicas: 2}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: weighted}
spec:
  replicas: 4
  selector: {matchLabels: {app: weighted}}
  template:
    metadata: {labels: {app: weighted}}
    spec:
      containers: [{name: app, image: app, resources: {requests: {cpu: 100m}}}]
  strategy:
    canary:
      steps:
      - setWeight: 20
      - experiment: {templates: [{name: old, specRef: stable}, {name: new, specRef: canary, replicas: 2}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: no-surge}
spec:
  replicas: 4
  selector: {matchLabels: {app: no-surge}}
  template:
    metadata: {labels: {app: no-surge}}
    spec:
      containers: [{name: app, image: app, resources: {requests: {cpu: 100m}}}]
  strategy:
    canary:
      maxSurge: 0
      steps:
      - setWeight: 20
      - experiment: {templates: [{name: old, specRef: stable}, {name: new, specRef: canary, replicas: 2}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: roomy}
spec:
  replicas: 20
  selector: {matchLabels: {app: roomy}}
  template:
    metadata: {labels: {app: roomy}}
    spec:
      containers: [{name: app, image: app, resources: {requests: {cpu: 100m}}}]
  strategy:
    canary:
      steps:
      - experiment: {templates: [{name: old, specRef: stable}, {name: new, specRef: canary, replicas: 2}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: dynamic}
spec:
  replicas: 10
  selector: {matchLabels: {app: dynamic}}
  template:
    metadata: {labels: {app: dynamic}}
    spec:
      containers: [{name: app, image: app, resources: {requests: {cpu: 100m}}}]
  strategy:
    canary:
      trafficRouting: {smi: {}}
      dynamicStableScale: true
      steps:
      - setWeight: 30
      - setWeight: 60
      - setWeight: 80
      - experiment: {templates: [{name: old, specRef: stable}, {name: new, specRef: canary, replicas: 4}]}
