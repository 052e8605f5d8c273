"""Random LimitRanges and ResourceQuotas, tight enough to refuse often."""

from recorder.api import Json

from .dice import Dice
from .objects import new
from .pods import DISK, GPU, HUGE_PAGES, STORAGE_CLASSES, spell

PRIORITY_CLASSES = ["high", "low"]
COMPUTE_KEYS = ["requests.cpu", "requests.memory", "limits.cpu", "limits.memory", "cpu", "memory"]
RARE_KEYS = {
    **{key: ["1Gi", "3G", "6Gi"] for key in (DISK, f"requests.{DISK}", f"limits.{DISK}")},
    **{key: ["128Mi", "512Mi"] for key in (HUGE_PAGES, f"requests.{HUGE_PAGES}")},
    f"requests.{GPU}": ["0", "1", "4"],
    f"limits.{GPU}": ["1"],
    "count/pods": ["2", "5"],
}
STORAGE_KEYS = {
    prefix + key: sizes
    for prefix in ["", *(f"{name}.storageclass.storage.k8s.io/" for name in STORAGE_CLASSES)]
    for key, sizes in (("requests.storage", ["2Gi", "5G", "12Gi", "40Gi"]), ("persistentvolumeclaims", ["1", "2", "5"]))
}
COUNT_KEYS = [
    "services", "services.loadbalancers", "services.nodeports", "configmaps", "secrets", "replicationcontrollers",
    "resourcequotas", "count/services", "count/configmaps", "count/secrets", "count/serviceaccounts",
    "count/persistentvolumeclaims", "count/deployments.apps", "count/replicasets.apps", "count/statefulsets.apps",
    "count/daemonsets.apps", "count/jobs.batch", "count/cronjobs.batch", "count/horizontalpodautoscalers.autoscaling",
]  # fmt: skip


def _item(dice: Dice, kind: str, choices: dict[str, tuple[int, list[int]]]) -> Json:
    """`choices` gives each field its chance in percent, and its sizes in millicores or Mi."""
    item: Json = {"type": kind}
    for resource in ("cpu", "memory"):
        for field, (percent, sizes) in choices.items():
            if dice.chance(percent):
                item.setdefault(field, {})[resource] = spell(dice, resource, dice.choice(sizes))
        if dice.chance(15):
            item.setdefault("maxLimitRequestRatio", {})[resource] = dice.pick("2", "2.5", "3", "4")
    return item


def limit_ranges(dice: Dice, namespace: str | None) -> list[Json]:
    """Only one gives defaults: which of two would win is a matter of chance."""
    container = _item(dice, "Container", {
        "min": (22, [10, 20, 50]), "defaultRequest": (65, [64, 100, 128, 200]),
        "default": (65, [256, 300, 512]), "max": (35, [600, 1024, 2048, 4096]),
    })  # fmt: skip
    if dice.chance(12):
        container.setdefault(dice.pick("default", "defaultRequest", "max"), {})[DISK] = dice.pick("500Mi", "1Gi")
    pod = _item(dice, "Pod", {"min": (25, [50, 100, 200]), "max": (50, [1024, 2048, 4096])})
    smallest, largest = {"storage": dice.pick("100Mi", "1Gi")}, {"storage": dice.pick("2Gi", "8Gi", "20Gi")}
    claim = {"type": "PersistentVolumeClaim", "max": largest, **dice.maybe(50, min=smallest)}
    items = [item for item, percent in ((container, 90), (pod, 22), (claim, 25)) if dice.chance(percent)] or [pod]
    groups = [items[:1], items[1:]] if len(items) > 1 and dice.chance(25) else [items]
    return [new("LimitRange", f"limits-{n}", namespace, spec={"limits": group}) for n, group in enumerate(groups)]


def _scope(dice: Dice) -> Json:
    names = ["Terminating", "NotTerminating", "BestEffort", "NotBestEffort", "CrossNamespacePodAffinity"]
    name, operator = dice.choice(names), dice.pick("In", "In", "NotIn", "Exists", "DoesNotExist")
    by_class: Json = {"scopeName": "PriorityClass", "operator": operator}
    if operator.endswith("In"):
        by_class["values"] = dice.some(PRIORITY_CLASSES, 1, 2)
    scopes: list[Json] = [
        {"scopes": [name]},
        {"scopes": [dice.choice(names[:2]), dice.choice(names[2:4])]},
        {"scopeSelector": {"matchExpressions": [{"scopeName": name, "operator": "Exists"}]}},
        {"scopeSelector": {"matchExpressions": [by_class]}},
        {"scopeSelector": {"matchExpressions": [by_class]}, **dice.maybe(50, scopes=[name])},
    ]
    return dice.choice(scopes)


def quota(dice: Dice, name: str, namespace: str | None, scoped: bool) -> Json:
    scope = _scope(dice) if scoped else {}
    hard: Json = dice.maybe(45, pods=str(dice.pick(1, 2, 3, 4, 6, 10)))
    if "'BestEffort'" not in str(scope):  # that scope allows no key but `pods`
        for key in dice.some(COMPUTE_KEYS, 0, 4):
            amount = dice.pick(500, 1000, 1024, 1500, 2048, 3000, 4096, 8192) * (3 if key.startswith("limits") else 1)
            hard[key] = spell(dice, key.split(".")[-1], amount)
    if not scoped:
        for keys in (RARE_KEYS, STORAGE_KEYS):
            hard |= {key: dice.choice(keys[key]) for key in dice.some(list(keys), 0, 3)}
        hard |= {key: str(dice.pick(0, 1, 1, 2, 3, 5)) for key in dice.some(COUNT_KEYS, 0, 4)}
        if "resourcequotas" in hard:
            hard["resourcequotas"] = "10"
    return new("ResourceQuota", name, namespace, spec={"hard": hard or {"pods": "2"}, **scope})
