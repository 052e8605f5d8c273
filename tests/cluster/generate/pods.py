"""Random pod specs, with their amounts spelt in the many ways that people do."""

from recorder.api import Json

from .dice import Dice
from .objects import Unquoted

GPU, HUGE_PAGES, DISK = "nvidia.com/gpu", "hugepages-2Mi", "ephemeral-storage"
STORAGE_CLASSES = ["fast", "bulk"]
# In millicores and Mi.
SIZES = {"cpu": [10, 50, 100, 125, 200, 250, 333, 500, 1000], "memory": [32, 64, 100, 128, 200, 256, 512, 1024]}


def spell(dice: Dice, resource: str, amount: int) -> str:
    """About that many millicores or Mi: a decimal spelling of memory is a few percent less."""
    if resource == "cpu":
        cores = f"{amount / 1000:g}"
        odd = [Unquoted(cores), cores, f"{amount}e-3", f"{amount}000u", Unquoted(cores.lstrip("0") or "0")]
        return f"{amount}m" if dice.chance(60) else dice.choice(odd)
    odd = [f"{amount}M", f"{amount}M", f"{amount / 1024:.3f}Gi", f"{amount / 1000:g}G", f"{amount * 1024}Ki"]
    odd += [Unquoted(amount * 2**20), f"{amount}e6", Unquoted(f"{amount}e6"), f"{amount}000k"]
    usual = f"{amount}Mi" if amount % 1024 else f"{amount // 1024}Gi"
    return usual if dice.chance(72) else dice.choice(odd)


def _resources(dice: Dice, care: int) -> Json:
    """`care` is the chance, in percent, that each of the four usual values is written."""
    requests: Json = {}
    limits: Json = {}
    guaranteed = dice.chance(15)
    for resource, sizes in SIZES.items():
        amount = dice.choice(sizes)
        request = spell(dice, resource, amount)
        if dice.chance(care):
            requests[resource] = "0" if dice.chance(2) else request
        if dice.chance(care):
            limits[resource] = request if guaranteed else spell(dice, resource, amount * dice.pick(2, 2, 3, 4))
    if dice.chance(12):
        requests |= dice.maybe(80, **{DISK: dice.pick("100Mi", "500M", "1Gi")})
        limits |= dice.maybe(60, **{DISK: dice.pick("1Gi", "2G", "2Gi")})
    for resource, amount_text in ((GPU, dice.pick("1", "2")), (HUGE_PAGES, dice.pick("64Mi", "128Mi"))):
        if dice.chance(6):
            limits[resource] = amount_text
            requests |= dice.maybe(50, **{resource: amount_text})
    return {side: values for side, values in (("requests", requests), ("limits", limits)) if values}


def _invalid_resources(dice: Dice) -> Json:
    mistakes: list[Json] = [
        {"requests": {"cpu": "2"}, "limits": {"cpu": "500m"}},
        {"requests": {"memory": "1Gi"}, "limits": {"memory": "1G"}},
        {"requests": {"cpu": "1.5", "memory": "0.5Gi"}, "limits": {"cpu": "1", "memory": "256Mi"}},
        {"requests": {GPU: "1"}},
        {"requests": {GPU: "1"}, "limits": {GPU: "2"}},
        {"limits": {GPU: "500m"}},
        {"limits": {HUGE_PAGES: "64Mi"}},
        {"requests": {"memory": "-1Mi"}},
        {"limits": {"gpu": "1"}},
        {"requests": {"storage": "1Gi"}},
    ]
    return dice.choice(mistakes)


def _container(dice: Dice, name: str, care: int) -> Json:
    resources = _invalid_resources(dice) if dice.chance(2) else _resources(dice, care)
    return {"name": name, "image": "app", **({"resources": resources} if resources else {})}


def pod_level_resources(dice: Dice) -> Json:
    requests = {**dice.maybe(70, cpu=dice.pick("1", "1500m", "2")), **dice.maybe(70, memory=dice.pick("1Gi", "2G"))}
    limits = {**dice.maybe(70, cpu=dice.pick("2", "4")), **dice.maybe(70, memory=dice.pick("2Gi", "4Gi"))}
    return {**dice.maybe(65, requests=requests), **dice.maybe(75, limits=limits)}


def claim_spec(dice: Dice) -> Json:
    size = dice.pick("500Mi", "1Gi", "1G", "1.5Gi", "2Gi", "5Gi", "10G")
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}}
    return spec | dice.maybe(55, storageClassName=dice.choice(STORAGE_CLASSES))


def pod_spec(dice: Dice, care: int) -> Json:
    pod_level = dice.maybe(10, resources=pod_level_resources(dice))
    if pod_level:
        care = dice.pick(0, 40, care)
    names = ["app", "proxy", "logs"][: dice.pick(1, 1, 1, 2, 2, 3)]
    pod: Json = {"containers": [_container(dice, name, care) for name in names], **pod_level}
    if dice.chance(28):
        names = dice.some(["migrate", "mesh", "warm"], 1, 3)
        pod["initContainers"] = [_container(dice, n, care) | dice.maybe(45, restartPolicy="Always") for n in names]
    return pod
