"""A small random cluster, and workloads that meet every filter of the scheduler."""

from recorder.api import Json
from recorder.placement import NAMESPACE_LABEL, PREFERRED, REQUIRED

from .dice import Dice
from .objects import new, workload
from .pods import DISK, GPU, HUGE_PAGES

HOST, ZONE = "kubernetes.io/hostname", "topology.kubernetes.io/zone"
LABELS = {ZONE: ["a", "b", "c"], "disk": ["ssd", "hdd"], "cores": ["2", "8", "16"], "pool": ["core", "batch"]}
TAINTS = [("dedicated", "batch"), ("dedicated", "db"), ("spot", "true"), ("gpu", "")]
EFFECTS = ["NoSchedule", "NoSchedule", "NoExecute", "PreferNoSchedule"]
APPS = ["api", "web", "db", "cache"]


def _node(dice: Dice, name: str) -> Json:
    room = {
        "cpu": dice.pick("940m", "1930m", "2", "4"),
        "memory": dice.pick("1441Mi", "3388368Ki", "4G", "8Gi"),
        "pods": dice.pick("2", "4", "110", "110", "110"),
    }
    room |= dice.maybe(70, **{DISK: "10Gi"}) | dice.maybe(25, **{GPU: "2"}) | dice.maybe(20, **{HUGE_PAGES: "512Mi"})
    spec = dice.maybe(7, unschedulable=True)
    if dice.chance(30):
        taints = dict(dice.some(TAINTS, 1, 2)) | dice.maybe(12, **{"node.kubernetes.io/memory-pressure": ""})
        spec["taints"] = [{"key": key, "value": value, "effect": dice.choice(EFFECTS)} for key, value in taints.items()]
    node = new("Node", name, spec=spec, status={"capacity" if dice.chance(8) else "allocatable": room})
    labels = {key: dice.choice(values) for key, values in LABELS.items() if dice.chance(90 if key == ZONE else 70)}
    node["metadata"]["labels"] = {HOST: name, **labels}
    return node


def _toleration(dice: Dice) -> Json:
    key, value = dice.choice(TAINTS)
    forms: list[Json] = [
        {"key": key, "value": value},
        {"key": key, "operator": "Equal", "value": value},
        {"key": key, "operator": "Exists"},
        {"key": key},
        {"operator": "Exists"},
        {"key": "node.kubernetes.io/unschedulable", "operator": "Exists"},
    ]
    return dice.choice(forms) | dice.maybe(45, effect=dice.choice(EFFECTS))


def _requirement(dice: Dice, key: str, values: list[str]) -> Json:
    operator = dice.pick("In", "In", "NotIn", "Exists", "DoesNotExist")
    return {"key": key, "operator": operator, **({"values": dice.some(values, 1, 2)} if "In" in operator else {})}


def _node_term(dice: Dice, nodes: list[str]) -> Json:
    expressions = [_requirement(dice, key, LABELS[key]) for key in dice.some(list(LABELS), 1, dice.pick(1, 2))]
    terms: list[Json] = [
        {"matchExpressions": [{"key": "cores", "operator": dice.pick("Gt", "Lt"), "values": [dice.pick("4", "8")]}]},
        {
            "matchFields": [
                {"key": "metadata.name", "operator": dice.pick("In", "NotIn"), "values": [dice.choice(nodes)]}
            ]
        },
    ]
    return {} if dice.chance(3) else dice.choice(terms) if dice.chance(35) else {"matchExpressions": expressions}


def _pod_selector(dice: Dice, apps: list[str]) -> Json:
    selectors: list[Json] = [
        {"matchLabels": {"tier": "front"}},
        {"matchExpressions": [_requirement(dice, "app", APPS)]},
        {"matchExpressions": [_requirement(dice, "tier", ["front", "back"])]},
        {},
    ]
    return {"matchLabels": {"app": dice.choice(apps)}} if dice.chance(72) else dice.choice(selectors)


def _pod_term(dice: Dice, apps: list[str]) -> Json:
    term = {"topologyKey": dice.pick(HOST, HOST, ZONE, ZONE, "pool"), "labelSelector": _pod_selector(dice, apps)}
    reach: list[Json] = [
        {"namespaces": dice.some(["default", "shop"], 1, 2)},
        {"namespaceSelector": {}},
        {"namespaceSelector": {"matchLabels": dice.pick({"team": "shop"}, {NAMESPACE_LABEL: "default"})}},
        {dice.pick("matchLabelKeys", "mismatchLabelKeys"): ["track"]},
    ]
    return term | (dice.choice(reach) if dice.chance(30) else {})


def _spread(dice: Dice, key: str, apps: list[str]) -> Json:
    hard = dice.chance(85)
    return {
        "topologyKey": key,
        "maxSkew": dice.pick(1, 1, 2),
        "whenUnsatisfiable": "DoNotSchedule" if hard else "ScheduleAnyway",
        "labelSelector": _pod_selector(dice, apps),
        **dice.maybe(20 if hard else 0, minDomains=dice.pick(2, 3, 4)),
        **dice.maybe(20, nodeAffinityPolicy=dice.pick("Honor", "Ignore")),
        **dice.maybe(25, nodeTaintsPolicy=dice.pick("Honor", "Ignore")),
        **dice.maybe(10, matchLabelKeys=["track"]),
    }


def _containers(dice: Dice) -> Json:
    def container(name: str) -> Json:
        requests = dice.maybe(85, cpu=dice.pick("0", "100m", "100m", "250m", "500m", "1", "1500m"))
        requests |= dice.maybe(85, memory=dice.pick("128Mi", "128Mi", "500M", "1Gi", "3Gi"))
        requests |= dice.maybe(7, **{DISK: "4Gi"})
        limits = dice.maybe(5, **{GPU: "1"}) | dice.maybe(4 if "cpu" in requests else 0, **{HUGE_PAGES: "256Mi"})
        return {"name": name, "image": "app", "resources": {"requests": requests, "limits": limits}}

    pod: Json = {"containers": [container("app")]}
    if dice.chance(15):
        pod["initContainers"] = [container("setup") | dice.maybe(50, restartPolicy="Always")]
    if dice.chance(22):
        number = dice.pick(80, 80, 443)
        pod |= dice.maybe(30, hostNetwork=True)
        port = {"containerPort": number, **({} if "hostNetwork" in pod else {"hostPort": number})}
        port |= dice.maybe(20, protocol="UDP") | dice.maybe(25, hostIP=dice.pick("0.0.0.0", "10.0.0.1", "10.0.0.2"))
        dice.choice(pod["containers"] + pod.get("initContainers", []))["ports"] = [port]
    return pod


def _pod(dice: Dice, name: str, earlier: list[str], nodes: list[str]) -> Json:
    pod = _containers(dice)
    affinity: Json = {}
    pod |= dice.maybe(45, tolerations=[_toleration(dice) for _ in range(dice.randint(1, 3))])
    pod |= dice.maybe(15, nodeSelector={key: dice.choice(LABELS[key]) for key in dice.some(list(LABELS), 1, 1)})
    if dice.chance(25):
        terms = [_node_term(dice, nodes) for _ in range(dice.pick(1, 1, 2))]
        affinity["nodeAffinity"] = {REQUIRED: {"nodeSelectorTerms": terms}}
    for kind, percent, apps in (("podAffinity", 15, [*earlier, name]), ("podAntiAffinity", 26, [name, name, *APPS])):
        if dice.chance(percent):
            affinity[kind] = {REQUIRED: [_pod_term(dice, apps) for _ in range(dice.pick(1, 1, 1, 2))]}
        elif dice.chance(5):
            affinity[kind] = {PREFERRED: [{"weight": 50, "podAffinityTerm": _pod_term(dice, apps)}]}
    if dice.chance(28):
        keys = dice.some([ZONE, HOST, "pool"], 1, dice.pick(1, 1, 2))
        pod["topologySpreadConstraints"] = [_spread(dice, key, [name, name, *earlier]) for key in keys]
    pod |= dice.maybe(7, runtimeClassName="sandbox") | dice.maybe(5, nodeName=dice.choice(nodes))
    return pod | ({"affinity": affinity} if affinity else {})


def generate(dice: Dice) -> list[Json]:
    nodes = [f"node-{index}" for index in range(dice.pick(1, 2, 3, 3, 4, 4, 5))]
    objects = [_node(dice, name) for name in nodes]
    names = APPS[: dice.pick(1, 2, 2, 3, 3, 4)]
    for index, name in enumerate(names):
        kind = dice.pick("Deployment", "Deployment", "Deployment", "StatefulSet", "DaemonSet", "Pod", "Job")
        count = dice.pick(1, 2, 3, 4, 6)
        spec: Json = {} if kind == "DaemonSet" else {"parallelism" if kind == "Job" else "replicas": count}
        labels = dice.maybe(60, tier=dice.pick("front", "back")) | dice.maybe(50, track=dice.pick("stable", "canary"))
        namespace = "shop" if dice.chance(15) else "default"
        objects.append(workload(kind, name, namespace, labels, _pod(dice, name, names[:index], nodes), spec))
    if "shop" in str(objects):
        objects.insert(0, new("Namespace", "shop"))
        objects[0]["metadata"]["labels"] = {"team": "shop"}
    if "runtimeClassName" in str(objects):
        scheduling = dice.maybe(70, nodeSelector={"disk": "ssd"}) | dice.maybe(60, tolerations=[_toleration(dice)])
        overhead = {"podFixed": {"cpu": "250m", "memory": "120Mi"}}
        objects.insert(0, new("RuntimeClass", "sandbox", handler="kata", overhead=overhead, scheduling=scheduling))
    return objects
