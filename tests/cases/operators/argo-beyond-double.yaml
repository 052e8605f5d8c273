# Steps may need more than a whole second set.
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: routed}
spec:
  replicas: 1
  template: {spec: {containers: [{name: app, image: app}]}}
  strategy:
    canary:
      trafficRouting: {smi: {}}
      steps: [{setWeight: 5}, {experiment: {templates: [{name: new, specRef: canary}]}}]
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: plain}
spec:
  replicas: 1
  template: {spec: {containers: [{name: app, image: app}]}}
  strategy:
    canary:
      steps: [{experiment: {templates: [{name: new, specRef: canary, replicas: 3}]}}]
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: held}
spec:
  replicas: 2
  template: {spec: {containers: [{name: app, image: app}]}}
  strategy:
    canary:
      trafficRouting: {smi: {}}
      steps: [{setCanaryScale: {replicas: 5}}]
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: dynamic}
spec:
  replicas: 2
  template: {spec: {containers: [{name: app, image: app}]}}
  strategy:
    canary:
      trafficRouting: {smi: {}}
      dynamicStableScale: true
      steps: [{setCanaryScale: {replicas: 5}}]
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: capped}
spec:
  replicas: 2
  template: {spec: {containers: [{name: app, image: app}]}}
  strategy:
    canary:
      maxSurge: 9
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: scaled}
spec:
  replicas: 1
  template: {spec: {containers: [{name: app, image: app}]}}
  strategy:
    canary:
      trafficRouting: {smi: {}}
      steps: [{setWeight: 100}, {experiment: {templates: [{name: new, specRef: canary}]}}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: scaled}
spec:
  scaleTargetRef: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: scaled}
  maxReplicas: 10
