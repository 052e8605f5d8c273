# The expected report is what kube-scheduler 1.34.3 did with these objects.
{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "na", "labels": {"kubernetes.io/hostname": "na", "topology.kubernetes.io/zone": "eu-1a"}}, "status": {"allocatable": {"cpu": "4", "memory": "8Gi", "pods": "110"}, "capacity": {"cpu": "4", "memory": "8Gi", "pods": "110"}}}
---
{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "nb", "labels": {"kubernetes.io/hostname": "nb", "topology.kubernetes.io/zone": "eu-1b"}}, "status": {"allocatable": {"cpu": "4", "memory": "8Gi", "pods": "110"}, "capacity": {"cpu": "4", "memory": "8Gi", "pods": "110"}}}
---
{"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": "aff-b", "labels": {}}, "spec": {"capacity": {"storage": "1Gi"}, "accessModes": ["ReadWriteOnce"], "csi": {"driver": "x.example.com", "volumeHandle": "aff-b"}, "nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [{"key": "topology.kubernetes.io/zone", "operator": "In", "values": ["eu-1b"]}]}]}}}}
---
{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "aff-b", "namespace": "default", "annotations": {"pv.kubernetes.io/bind-completed": "yes"}}, "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}, "volumeName": "aff-b"}}
---
{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "aff-b", "namespace": "default"}, "spec": {"containers": [{"name": "a", "image": "a", "resources": {"requests": {"cpu": "1"}}}], "volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": "aff-b"}}]}}
---
{"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": "aff-c", "labels": {}}, "spec": {"capacity": {"storage": "1Gi"}, "accessModes": ["ReadWriteOnce"], "csi": {"driver": "x.example.com", "volumeHandle": "aff-c"}, "nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [{"key": "topology.kubernetes.io/zone", "operator": "In", "values": ["eu-1c"]}]}]}}}}
---
{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "aff-c", "namespace": "default", "annotations": {"pv.kubernetes.io/bind-completed": "yes"}}, "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}, "volumeName": "aff-c"}}
---
{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "aff-c", "namespace": "default"}, "spec": {"containers": [{"name": "a", "image": "a", "resources": {"requests": {"cpu": "1"}}}], "volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": "aff-c"}}]}}
---
{"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": "aff-big", "labels": {}}, "spec": {"capacity": {"storage": "1Gi"}, "accessModes": ["ReadWriteOnce"], "csi": {"driver": "x.example.com", "volumeHandle": "aff-big"}, "nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [{"key": "topology.kubernetes.io/zone", "operator": "In", "values": ["eu-1c"]}]}]}}}}
---
{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "aff-big", "namespace": "default", "annotations": {"pv.kubernetes.io/bind-completed": "yes"}}, "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}, "volumeName": "aff-big"}}
---
{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "aff-big", "namespace": "default"}, "spec": {"containers": [{"name": "a", "image": "a", "resources": {"requests": {"cpu": "9"}}}], "volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": "aff-big"}}]}}
---
{"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": "host-x", "labels": {}}, "spec": {"capacity": {"storage": "1Gi"}, "accessModes": ["ReadWriteOnce"], "csi": {"driver": "x.example.com", "volumeHandle": "host-x"}, "nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [{"key": "kubernetes.io/hostname", "operator": "In", "values": ["nx"]}]}]}}}}
---
{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "host-x", "namespace": "default", "annotations": {"pv.kubernetes.io/bind-completed": "yes"}}, "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}, "volumeName": "host-x"}}
---
{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "host-x", "namespace": "default"}, "spec": {"containers": [{"name": "a", "image": "a", "resources": {"requests": {"cpu": "1"}}}], "volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": "host-x"}}]}}
---
{"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": "host-b", "labels": {}}, "spec": {"capacity": {"storage": "1Gi"}, "accessModes": ["ReadWriteOnce"], "csi": {"driver": "x.example.com", "volumeHandle": "host-b"}, "nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [{"key": "kubernetes.io/hostname", "operator": "In", "values": ["nb"]}]}]}}}}
---
{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "host-b", "namespace": "default", "annotations": {"pv.kubernetes.io/bind-completed": "yes"}}, "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}, "volumeName": "host-b"}}
---
{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "host-b", "namespace": "default"}, "spec": {"containers": [{"name": "a", "image": "a", "resources": {"requests": {"cpu": "1"}}}], "volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": "host-b"}}]}}
---
{"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": "label-c", "labels": {"topology.kubernetes.io/zone": "eu-1c"}}, "spec": {"capacity": {"storage": "1Gi"}, "accessModes": ["ReadWriteOnce"], "csi": {"driver": "x.example.com", "volumeHandle": "label-c"}}}
---
{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "label-c", "namespace": "default", "annotations": {"pv.kubernetes.io/bind-completed": "yes"}}, "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}, "volumeName": "label-c"}}
---
{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "label-c", "namespace": "default"}, "spec": {"containers": [{"name": "a", "image": "a", "resources": {"requests": {"cpu": "1"}}}], "volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": "label-c"}}]}}
---
{"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": "label-bc", "labels": {"topology.kubernetes.io/zone": "eu-1b__eu-1c"}}, "spec": {"capacity": {"storage": "1Gi"}, "accessModes": ["ReadWriteOnce"], "csi": {"driver": "x.example.com", "volumeHandle": "label-bc"}}}
---
{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "label-bc", "namespace": "default", "annotations": {"pv.kubernetes.io/bind-completed": "yes"}}, "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}, "volumeName": "label-bc"}}
---
{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "label-bc", "namespace": "default"}, "spec": {"containers": [{"name": "a", "image": "a", "resources": {"requests": {"cpu": "1"}}}], "volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": "label-bc"}}]}}
---
{"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": "beta-b", "labels": {"failure-domain.beta.kubernetes.io/zone": "eu-1b"}}, "spec": {"capacity": {"storage": "1Gi"}, "accessModes": ["ReadWriteOnce"], "csi": {"driver": "x.example.com", "volumeHandle": "beta-b"}}}
---
{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "beta-b", "namespace": "default", "annotations": {"pv.kubernetes.io/bind-completed": "yes"}}, "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}, "volumeName": "beta-b"}}
---
{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "beta-b", "namespace": "default"}, "spec": {"containers": [{"name": "a", "image": "a", "resources": {"requests": {"cpu": "1"}}}], "volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": "beta-b"}}]}}
---
{"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "metadata": {"name": "c"}, "provisioner": "x.example.com", "volumeBindingMode": "WaitForFirstConsumer", "allowedTopologies": [{"matchLabelExpressions": [{"key": "topology.kubernetes.io/zone", "values": ["eu-1c"]}]}]}
---
{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "class-c", "namespace": "default", "annotations": {}}, "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}, "storageClassName": "c"}}
---
{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "class-c", "namespace": "default"}, "spec": {"containers": [{"name": "a", "image": "a", "resources": {"requests": {"cpu": "1"}}}], "volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": "class-c"}}]}}
