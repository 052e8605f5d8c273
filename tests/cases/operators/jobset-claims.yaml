# Each template is one claim for the whole JobSet.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  volumeClaimPolicies:
    - templates:
        - {metadata: {name: input}, spec: {resources: {requests: {storage: 1Gi}}}}
        - {metadata: {name: output}, spec: {resources: {requests: {storage: 2Gi}}}}
    - templates: [{metadata: {name: spare}, spec: {resources: {requests: {storage: 4Gi}}}}]
  replicatedJobs:
    - name: workers
      replicas: 4
      template:
        spec:
          template:
            spec:
              containers: [{name: app, image: app, volumeMounts: [{name: input, mountPath: /in}]}]
