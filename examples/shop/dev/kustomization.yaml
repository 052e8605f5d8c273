namespace: dev
resources: [../base]
