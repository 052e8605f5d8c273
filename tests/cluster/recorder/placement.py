"""Hands copies of the admitted pods to the real scheduler."""

import itertools
import random
import re
import secrets
from dataclasses import dataclass

from .api import Api, Json, wait
from .manifest import Manifest, bare_pod, name_of, without_storage
from .sandbox import PODS, Sandbox

# An outcome is kept only if it is the same whichever of the feasible nodes the scheduler picks.
STOCK = "default-scheduler"
PROFILES = [STOCK, "packing", "shuffled", "shuffled", "random", "shuffled", "shuffled", "shuffled"]
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"
NAMESPACE_LABEL = "kubernetes.io/metadata.name"
ORIGINAL_NAME_LABEL = "podfit-namespace"


@dataclass(frozen=True)
class Subject:
    id: str
    namespace: str
    probes: list[Json]
    """Pods pinned to one node each."""
    admitted: list[Json]


def scheduler_profiles() -> list[Json]:
    """Four ways to choose among feasible nodes. All have the stock filters, and none preempts."""
    off = {"disabled": [{"name": "*"}]}
    fit_only = {**off, "enabled": [{"name": "NodeResourcesFit"}]}
    pack = {"name": "NodeResourcesFit", "args": {"scoringStrategy": {"type": "MostAllocated"}}}
    # With no scoring plugin the scheduler stops at the first feasible node; this one scores all nodes alike.
    tie = {**off, "enabled": [{"name": "ImageLocality"}]}
    steered = {**off, "enabled": [{"name": "NodeAffinity"}]}
    return [
        {"schedulerName": STOCK, "plugins": {"postFilter": off}},
        {"schedulerName": "packing", "plugins": {"postFilter": off, "score": fit_only}, "pluginConfig": [pack]},
        {"schedulerName": "random", "plugins": {"postFilter": off, "score": tie}},
        {"schedulerName": "shuffled", "plugins": {"postFilter": off, "score": steered}},
    ]


def _named(node: str) -> Json:
    return {"key": "metadata.name", "operator": "In", "values": [node]}


def pinned(pod: Json, node: str) -> Json:
    """The pod, with its required node affinity narrowed to one node."""
    pod = bare_pod(pod, "pinned")
    affinity = pod["spec"].setdefault("affinity", {}).setdefault("nodeAffinity", {})
    required = affinity.setdefault(REQUIRED, {})
    for term in required.setdefault("nodeSelectorTerms", [{"matchFields": []}]):
        if term:  # an empty term matches no node, and must stay so
            term.setdefault("matchFields", []).append(_named(node))
    return pod


def _copy(pod: Json, profile: str, namespaces: dict[str, str]) -> Json:
    """A pod for one scheduler profile, with the namespaces it mentions changed to their scratch twins."""
    pod = bare_pod(pod, f"copy-{secrets.token_hex(5)}", schedulerName=profile)
    pod["spec"]["volumes"] = without_storage(pod)  # volumes are taken to bind on any node
    for kind in ("podAffinity", "podAntiAffinity"):
        for term in pod["spec"].get("affinity", {}).get(kind, {}).get(REQUIRED, []):
            term["namespaces"] = [namespaces.get(name, name) for name in term.get("namespaces", [])]
            selector = term.get("namespaceSelector") or {}
            if NAMESPACE_LABEL in selector.get("matchLabels", {}):
                selector["matchLabels"][ORIGINAL_NAME_LABEL] = selector["matchLabels"].pop(NAMESPACE_LABEL)
            for expression in selector.get("matchExpressions", []):
                expression["key"] = expression["key"].replace(NAMESPACE_LABEL, ORIGINAL_NAME_LABEL)
    return pod


def _steer(pods: list[Json], nodes: list[str]) -> None:
    """Makes the pods prefer the nodes in one random order, which finds rare outcomes sooner than tie-breaks do."""
    order = random.sample(nodes, min(len(nodes), 100))
    terms = [{"weight": rank + 1, "preference": {"matchFields": [_named(node)]}} for rank, node in enumerate(order)]
    for pod in pods:
        pod["spec"].setdefault("affinity", {}).setdefault("nodeAffinity", {})[PREFERRED] = terms


def _complaint(pod: Json) -> str:
    conditions = pod["status"].get("conditions", [])
    return next((c["message"] for c in conditions if c.get("reason") in ("Unschedulable", "SchedulerError")), "")


def _schedule(box: Sandbox, namespace: str, pods: list[Json]) -> tuple[list[str], list[str]]:
    """The nodes of the pods that were bound, and the messages of the rest, which are then deleted."""
    names = {name_of(box.create(pod, namespace)) for pod in pods}

    def judged() -> list[list[Json]] | None:
        now = [pod for pod in box.pods(namespace) if name_of(pod) in names]
        return [now] if all("nodeName" in pod["spec"] or _complaint(pod) for pod in now) else None

    verdicts = wait(judged, "the scheduler")[0]
    pending = [pod for pod in verdicts if "nodeName" not in pod["spec"]]
    if pending:
        box.api.delete(f"{PODS.format(namespace)}?fieldSelector=spec.nodeName=")
    return [pod["spec"]["nodeName"] for pod in verdicts if pod not in pending], [_complaint(pod) for pod in pending]


def await_scheduler(box: Sandbox, nodes: int) -> None:
    """Returns when the scheduler knows of exactly this many nodes."""
    spec = {"containers": [{"name": "app", "image": "app"}], "nodeSelector": {"podfit": "nowhere"}}
    namespace, pod = box.namespace(), bare_pod({"metadata": {}, "spec": spec}, "canary")
    expected = f"0/{nodes} nodes" if nodes else "no nodes available"
    wait(lambda: _schedule(box, namespace, [pod])[1][0].startswith(expected), "the scheduler to see the nodes")


def _reasons(message: str) -> Json:
    """The reasons field for "0/3 nodes are available: 1 Insufficient cpu, 2 ...", if the message has that form."""
    parts = re.split(r", (?=\d+ )", message.partition("nodes are available: ")[2].rstrip(". "))
    counted = [part.split(" ", 1) for part in parts]
    if not all(words[0].isdigit() for words in counted):
        return {}
    return {"reasons": {reason: int(count) for count, reason in counted}}


def _eligibility(box: Sandbox, subject: Subject, namespaces: dict[str, str]) -> Json:
    if any("nodeName" in probe["spec"] for probe in subject.probes):
        return {}  # such a pod never meets the scheduler
    nodes = []
    for probe in subject.probes:
        nodes += _schedule(box, namespaces[subject.namespace], [_copy(probe, STOCK, namespaces)])[0]
        box.api.delete(PODS.format(namespaces[subject.namespace]))
    return {"eligibleNodes": sorted(nodes)}


def _round(
    box: Sandbox, subjects: list[Subject], namespaces: dict[str, str], nodes: list[str], profile: str
) -> dict[str, Json]:
    """Fills the empty cluster one workload at a time, then empties it again."""
    outcomes = {}
    for subject in subjects:
        copies = [_copy(pod, profile, namespaces) for pod in subject.admitted]
        if profile == "shuffled":
            _steer(copies, nodes)
        bound, complaints = _schedule(box, namespaces[subject.namespace], copies)
        reasons = _agreed([_reasons(complaint) for complaint in complaints] or [{"reasons": {}}])
        outcomes[subject.id] = {"scheduled": len(bound), "pending": len(complaints), **reasons}
    for namespace in namespaces.values():
        box.api.delete(PODS.format(namespace))
    return outcomes


def _agreed(outcomes: list[Json]) -> Json:
    return {key: value for key, value in outcomes[0].items() if all(other.get(key) == value for other in outcomes)}


def place(api: Api, manifest: Manifest, subjects: list[Subject], rounds: int) -> dict[str, Json]:
    """The placement field of each subject, by id."""
    labels = {name_of(obj): obj["metadata"].get("labels") or {} for obj in manifest.of_kind("Namespace")}
    nodes = [name_of(node) for node in manifest.of_kind("Node")]
    profiles = itertools.islice(itertools.cycle(PROFILES), rounds)
    with Sandbox(api) as box:
        await_scheduler(box, len(nodes))
        namespaces = {n: box.namespace({**labels.get(n, {}), ORIGINAL_NAME_LABEL: n}) for n in manifest.namespaces()}
        eligibility = {subject.id: _eligibility(box, subject, namespaces) for subject in subjects}
        results = [_round(box, subjects, namespaces, nodes, profile) for profile in profiles]
    return {key: {**fields, **_agreed([outcomes[key] for outcomes in results])} for key, fields in eligibility.items()}
