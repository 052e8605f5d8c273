# There is a reloader where there is something to reload, and an init container only for scraping.
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAgent
metadata: {name: ingests}
spec: {ingestOnlyMode: true}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAgent
metadata: {name: relabels}
spec:
  ingestOnlyMode: true
  remoteWrite: [{url: a}, {url: b, inlineUrlRelabelConfig: [{action: drop}]}]
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAgent
metadata: {name: bare}
spec: {useDefaultResources: false}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMSingle
metadata: {name: aggregates}
spec: {streamAggrConfig: {rules: [{interval: 1m}]}}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMSingle
metadata: {name: scrapes}
spec: {ingestOnlyMode: false}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAuth
metadata: {name: managed}
spec: {selectAllByDefault: true}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAuth
metadata: {name: external}
spec: {externalConfig: {localPath: /etc/auth.yaml}}
