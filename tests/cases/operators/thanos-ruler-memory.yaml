# 200Mi for the ruler, and 50Mi for its reloader.
apiVersion: monitoring.coreos.com/v1
kind: ThanosRuler
metadata: {name: rules}
spec: {replicas: 2}
