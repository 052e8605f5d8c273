"""Lets the quota controller do all sums, through the status.used of a wide-open ResourceQuota."""

import itertools
from dataclasses import dataclass

from .api import Json, wait
from .manifest import NO_SCHEDULER, bare_pod, without_storage
from .sandbox import CORE, Sandbox

ALWAYS = ["requests.cpu", "requests.memory", "limits.cpu", "limits.memory", "pods"]
IF_USED = ["requests.ephemeral-storage", "limits.ephemeral-storage", "requests.storage", "persistentvolumeclaims"]
LEVELS = ["steady", "max", "peak"]


@dataclass(frozen=True)
class Load:
    """A pod or a claim, and how many of it exist at each level."""

    obj: Json
    counts: dict[str, int]


def containers_of(pod: Json) -> list[Json]:
    return list(pod["spec"].get("initContainers", []) + pod["spec"]["containers"])


def _inert(pod: Json, name: str) -> Json:
    """A copy that no scheduler places and no controller makes claims for."""
    return bare_pod(pod, name, schedulerName=NO_SCHEDULER, volumes=without_storage(pod))


def _open_meter(box: Sandbox, namespace: str, pods: list[Json]) -> Json:
    """It comes after the pods: even a wide-open quota refuses a pod that leaves cpu or memory unset."""
    holders = [holder for pod in pods for holder in [pod["spec"], *containers_of(pod)]]
    names = {name for holder in holders for name in holder.get("resources", {}).get("requests", {})}
    hard = dict.fromkeys(ALWAYS + IF_USED + [f"requests.{name}" for name in names], "1P")
    quota = {"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "meter"}, "spec": {"hard": hard}}
    return box.create(quota, namespace)


def _read(box: Sandbox, meter: Json, pods: int, claims: int) -> Json:
    polls = itertools.count(1)

    def settled() -> Json | None:
        used: Json = box.refresh(meter)["status"].get("used", {})
        if (used.get("pods"), used.get("persistentvolumeclaims")) == (_count(pods), _count(claims)):
            return used
        if (poll := next(polls)) % 10 == 0:
            # The controller may have counted before it saw the last pod. A changed spec makes it count again.
            box.api.request("PATCH", box.path(meter), {"spec": {"hard": {"pods": f"{poll}P"}}})
        return None

    used = wait(settled, "the quota controller")
    return {key: value for key, value in used.items() if key in ALWAYS or value != "0"}


def _count(number: int) -> str:
    """A count as the API server prints it."""
    return f"{number // 1000}k" if number and number % 1000 == 0 else str(number)


def measure_pod(box: Sandbox, pod: Json) -> Json:
    """What one pod is charged, as {"requests": ..., "limits": ...}."""
    namespace = box.namespace()
    box.create(_inert(pod, "only"), namespace)
    used = _read(box, _open_meter(box, namespace, [pod]), pods=1, claims=0)
    return {
        side: {key.removeprefix(f"{side}."): v for key, v in used.items() if key.startswith(f"{side}.") and v != "0"}
        for side in ("requests", "limits")
    }


def measure_totals(box: Sandbox, loads: list[Load]) -> Json:
    """Creates everything that exists at the peak, then deletes down to each lower level."""
    namespace = box.namespace()
    made: list[tuple[str, str]] = []
    for load in loads:
        for index in range(load.counts["peak"]):
            level = next(level for level in LEVELS if index < load.counts[level])
            obj = _inert(load.obj, "") if load.obj["kind"] == "Pod" else load.obj
            box.create({**obj, "metadata": {"name": f"copy-{len(made)}", "labels": {"level": level}}}, namespace)
            made.append((obj["kind"], level))
    meter = _open_meter(box, namespace, [load.obj for load in loads if load.obj["kind"] == "Pod"])
    totals = {}
    for level in reversed(LEVELS):
        pods = sum(kind == "Pod" for kind, _ in made)
        totals[level] = _read(box, meter, pods, claims=len(made) - pods)
        for kind, plural in (("Pod", "pods"), ("PersistentVolumeClaim", "persistentvolumeclaims")):
            if level != "steady" and (kind, level) in made:
                box.api.delete(f"{CORE.format(namespace)}{plural}?labelSelector=level={level}")
        made = [entry for entry in made if entry[1] != level]
    return {level: totals[level] for level in LEVELS}
