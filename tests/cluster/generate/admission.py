"""A random namespace: policies, then workloads and the objects around them.

Nothing here has an outcome that depends on a race between controllers.
"""

from recorder.api import Json

from .dice import Dice
from .objects import new, workload
from .pods import DISK, GPU, HUGE_PAGES, STORAGE_CLASSES, claim_spec, pod_spec
from .policies import PRIORITY_CLASSES, limit_ranges, quota

KINDS = {
    "Deployment": 38, "StatefulSet": 17, "Pod": 14, "Job": 10, "CronJob": 7,
    "ReplicaSet": 5, "ReplicationController": 4, "DaemonSet": 5,
}  # fmt: skip
SURGE_AND_UNAVAILABLE = [(1, 0), (0, 1), (2, 1), ("50%", "50%"), ("100%", 0), ("10%", "10%"), ("0%", "30%"), (0, 0)]


def _controller(dice: Dice, kind: str) -> Json:
    """The fields of a workload's spec that decide how many pods and claims it has."""
    if kind in ("Job", "CronJob"):
        counts = dice.maybe(60, parallelism=dice.randint(0, 4)) | dice.maybe(50, completions=dice.pick(1, 2, 6))
        return counts | dice.maybe(6, suspend=True)
    if kind == "DaemonSet":
        surge = {"maxSurge": dice.pick(1, "60%"), "maxUnavailable": 0}
        return dice.maybe(40, updateStrategy={"rollingUpdate": surge})
    spec = dice.maybe(88, replicas=dice.pick(0, 1, 2, 2, 2, 3, 3, 3, 4, 5))
    if kind == "Deployment" and dice.chance(35):
        rolling = dict(zip(["maxSurge", "maxUnavailable"], dice.choice(SURGE_AND_UNAVAILABLE), strict=True))
        spec["strategy"] = {"type": "Recreate"} if dice.chance(20) else {"rollingUpdate": rolling}
    if kind == "StatefulSet":
        claims = [{"metadata": {"name": "data"}, "spec": claim_spec(dice)}]
        spec |= dice.maybe(60, volumeClaimTemplates=claims) or dice.maybe(50, podManagementPolicy="Parallel")
    return spec


def _workload(dice: Dice, name: str, namespace: str | None, care: int) -> list[Json]:
    kind = dice.choices(list(KINDS), list(KINDS.values()))[0]
    pod, spec = pod_spec(dice, care), _controller(dice, kind)
    pod |= dice.maybe(22, priorityClassName=dice.choice(PRIORITY_CLASSES)) | dice.maybe(9, runtimeClassName="sandbox")
    if kind in ("Pod", "Job", "CronJob"):
        pod |= dice.maybe(40, activeDeadlineSeconds=600)
    if "volumeClaimTemplates" not in spec and dice.chance(8):
        pod["volumes"] = [{"name": "scratch", "ephemeral": {"volumeClaimTemplate": {"spec": claim_spec(dice)}}}]
    if dice.chance(6):
        term = {"topologyKey": "zone", "labelSelector": {"matchLabels": {"app": "db"}}, "namespaces": ["other"]}
        preferred = [{"weight": 1, "podAffinityTerm": term}]
        pod["affinity"] = {"podAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": preferred}}
    objects = [workload(kind, name, namespace, {}, pod, spec)]
    if kind in ("Deployment", "StatefulSet") and dice.chance(16):
        low, high = dice.pick((1, 3), (2, 5), (4, 6))
        target = {"apiVersion": "apps/v1", "kind": kind, "name": name}
        scaling = {"scaleTargetRef": target, "minReplicas": low, "maxReplicas": high}
        objects.append(new("HorizontalPodAutoscaler", name, namespace, spec=scaling))
    return objects


def _bystander(dice: Dice, name: str, namespace: str | None) -> Json:
    kind = dice.pick("Service", "Service", "PersistentVolumeClaim", "PersistentVolumeClaim", "ConfigMap", "Secret")
    if kind == "PersistentVolumeClaim":
        return new(kind, name, namespace, spec=claim_spec(dice))
    if kind != "Service":
        return new(kind, name, namespace)
    ports = [{"name": f"p{port}", "port": port} for port in dice.some([80, 443, 9090], 1, 3)]
    spec: Json = {"type": dice.pick("ClusterIP", "NodePort", "LoadBalancer"), "ports": ports}
    if spec["type"] == "LoadBalancer":
        spec |= dice.maybe(30, allocateLoadBalancerNodePorts=False)
    return new(kind, name, namespace, spec=spec)


def _namespace(dice: Dice, namespace: str | None, most_workloads: int) -> list[Json]:
    policies = limit_ranges(dice, namespace) if dice.chance(50) else []
    for index in range(dice.pick(0, 1, 1, 1, 1, 1, 2, 2, 3)):
        policies.append(quota(dice, f"quota-{index}", namespace, scoped=dice.chance(60 if index else 15)))
    care = dice.pick(100, 100, 100, 90, 70, 30)
    names = ["api", "worker", "cache"][: dice.randint(1, most_workloads)]
    groups = [_workload(dice, name, namespace, dice.pick(care, care, care, care, care, 0)) for name in names]
    groups += [[_bystander(dice, f"extra-{index}", namespace)] for index in range(dice.pick(0, 0, 1, 2, 3))]
    dice.shuffle(groups)
    return policies + [obj for group in groups for obj in group]


def _cluster_objects(dice: Dice, mentioned: str) -> list[Json]:
    """The classes that the rest of the manifest names, and roomy Nodes if it has a DaemonSet."""
    objects = []
    if "priorityClassName" in mentioned or "PriorityClass" in mentioned:
        objects.append(new("PriorityClass", "high", value=1000))
        objects.append(new("PriorityClass", "low", value=10, **dice.maybe(25, globalDefault=True)))
    if "runtimeClassName" in mentioned:
        overhead = {"memory": dice.pick("120Mi", "160M"), **dice.maybe(80, cpu="250m")}
        objects.append(new("RuntimeClass", "sandbox", handler="kata", overhead={"podFixed": overhead}))
    if "accessModes" in mentioned and dice.chance(40):
        default = new("StorageClass", dice.choice(STORAGE_CLASSES), provisioner="example.com/disk")
        default["metadata"]["annotations"] = {"storageclass.kubernetes.io/is-default-class": "true"}
        objects.append(default)
    if "DaemonSet" in mentioned:
        room = {"cpu": "256", "memory": "1Ti", "pods": "110", DISK: "1Ti", GPU: "200", HUGE_PAGES: "64Gi"}
        objects += [new("Node", f"node-{n}", status={"allocatable": room}) for n in range(dice.randint(1, 3))]
    return objects


def generate(dice: Dice) -> list[Json]:
    if dice.chance(6):
        objects = _namespace(dice, "dev", 1) + _namespace(dice, "prod", 2)
    else:
        objects = _namespace(dice, dice.pick(None, "shop"), dice.pick(2, 2, 3))
    return _cluster_objects(dice, str(objects)) + objects
