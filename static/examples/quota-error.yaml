$ kubectl get events -n shop --field-selector type=Warning
LAST SEEN   TYPE      REASON         OBJECT                      MESSAGE
12s         Warning   FailedCreate   replicaset/api-6d5f7c9b8d   Error creating: pods "api-6d5f7c9b8d-x2k4q" is forbidden: exceeded quota: budget, requested: requests.memory=400Mi, used: requests.memory=1200Mi, limited: requests.memory=1300Mi
