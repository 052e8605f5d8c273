"""Small random clusters with disruption budgets: one to drain a node of, and one to preempt in."""

from recorder.api import Json
from recorder.placement import REQUIRED

from .dice import Dice
from .objects import new, workload
from .placement import APPS, HOST, ZONE

PRIORITIES = {"idle": -10, "low": 10, "middle": 100, "high": 1000}


def _nodes(dice: Dice) -> list[Json]:
    nodes = []
    for index in range(dice.pick(2, 2, 3, 3, 4)):
        room = {
            "cpu": dice.pick("2", "2", "4"),
            "memory": dice.pick("4Gi", "8Gi"),
            "pods": dice.pick("4", "110", "110"),
        }
        taints = dice.maybe(10, taints=[{"key": "batch", "effect": "NoSchedule"}])
        node = new("Node", f"node-{index}", spec=taints, status={"allocatable": room})
        node["metadata"]["labels"] = {HOST: f"node-{index}", ZONE: dice.pick("a", "b")}
        nodes.append(node)
    return nodes


def _pod(dice: Dice, name: str, cpus: list[str]) -> Json:
    requests = {"cpu": dice.choice(cpus), "memory": dice.pick("128Mi", "512Mi", "1Gi", "2Gi")}
    container = {"name": "app", "image": "app", "resources": {"requests": requests}}
    container |= dice.maybe(8, ports=[{"containerPort": 80, "hostPort": 80}])
    # With no kubelet to confirm it, only a pod with no grace period is ever gone.
    pod: Json = {"containers": [container], "terminationGracePeriodSeconds": 0}
    pod |= dice.maybe(15, tolerations=[dice.pick({"key": "batch"}, {"operator": "Exists"})])
    pod |= dice.maybe(8, nodeSelector={ZONE: "a"})
    key = dice.pick(HOST, HOST, ZONE)
    if dice.chance(20):
        selector = {"matchLabels": {"app": dice.pick(name, name, *APPS[:2])}}
        pod["affinity"] = {"podAntiAffinity": {REQUIRED: [{"topologyKey": key, "labelSelector": selector}]}}
    elif dice.chance(25):
        spread = {"topologyKey": key, "maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule"}
        spread |= {"labelSelector": {"matchLabels": {"app": name}}, **dice.maybe(40, nodeTaintsPolicy="Honor")}
        pod["topologySpreadConstraints"] = [spread]
    return pod


def _budgets(dice: Dice, names: list[str]) -> list[Json]:
    budgets = []
    for name in dice.some(names, 1, 2):
        bounds: list[Json] = [
            {"minAvailable": dice.pick(0, 1, 1, 2, 3)},
            {"minAvailable": dice.pick("30%", "50%", "75%")},
            {"maxUnavailable": dice.pick(0, 1, 1, 1, 2)},
            {"maxUnavailable": dice.pick("10%", "50%")},
        ]
        wider: Json = dice.pick({"matchLabels": {"tier": "front"}}, {"matchLabels": {"tier": "front"}}, {})
        selector = wider if dice.chance(20) else {"matchLabels": {"app": name}}
        spec = {"selector": selector, **({} if dice.chance(3) else dice.choice(bounds))}
        budgets.append({**new("PodDisruptionBudget", name, spec=spec), "apiVersion": "policy/v1"})
    return budgets


def _workload(dice: Dice, kind: str, name: str, pod: Json) -> Json:
    replicas = dice.pick(1, 2, 3, 4, 6)
    specs: dict[str, Json] = {
        "StatefulSet": {"replicas": replicas, "podManagementPolicy": "Parallel"},
        "DaemonSet": {},
    }
    return workload(kind, name, None, dice.maybe(50, tier="front"), pod, specs.get(kind, {"replicas": replicas}))


def drain(dice: Dice) -> list[Json]:
    """A Job is left out: it waits ten seconds before it replaces a pod."""
    names = APPS[: dice.pick(1, 2, 3, 3, 4)]
    kinds = ["Deployment"] * 5 + ["StatefulSet", "StatefulSet", "DaemonSet", "Pod"]
    cpus = ["100m", "250m", "500m", "1"]
    workloads = [_workload(dice, dice.choice(kinds), name, _pod(dice, name, cpus)) for name in names]
    return [*_nodes(dice), *workloads, *_budgets(dice, names)]


def preemption(dice: Dice) -> list[Json]:
    """The last workload is the one that preempts."""
    objects = _nodes(dice)
    for name, value in PRIORITIES.items():
        policy = dice.maybe(5 if name == "high" else 0, preemptionPolicy="Never")
        objects.append(new("PriorityClass", name, value=value, **policy))
    for name in APPS:
        pod = _pod(dice, name, ["250m", "500m", "500m", "1"])
        pod |= dice.maybe(75, priorityClassName=dice.pick("idle", "low", "low", "middle", "high"))
        objects.append(_workload(dice, "Deployment", name, pod))
    objects += _budgets(dice, APPS)
    pod = _pod(dice, "urgent", ["1", "1500m", "2"]) | {"priorityClassName": dice.pick("middle", "high", "high")}
    return [*objects, workload("Deployment", "urgent", None, {}, pod, {"replicas": dice.pick(1, 2, 3, 4)})]
