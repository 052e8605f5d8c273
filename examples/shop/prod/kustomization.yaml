namespace: prod
resources: [../base]
replicas:
  - { name: api, count: 3 }
patches:
  - path: size.yaml
