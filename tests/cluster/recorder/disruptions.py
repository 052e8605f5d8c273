"""Drains a node, or lets pods preempt, and records what happens beside a dump of the state before.

The dump is podfit's input, so both start with every pod on the same node.
"""

import copy
import json
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

from .api import Api, Json, Refused, wait
from .manifest import NO_SCHEDULER, Manifest, bare_pod, id_of, name_of, template_of
from .paths import BIN, STATE
from .placement import await_scheduler
from .sandbox import PODS, Sandbox

PREEMPTING = "preempting"
BUDGETS = "/apis/policy/v1/namespaces/{}/poddisruptionbudgets"
CORDON = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}
# How long nothing must change before the controllers and the scheduler are taken to be done.
QUIET_SECONDS = 0.3


@contextmanager
def disruption_programs() -> Iterator[None]:
    """Runs the disruption controller, and a stock scheduler that preempts, beside the control plane."""
    configuration = json.loads((STATE / "scheduler.json").read_text())
    (STATE / "preempting.json").write_text(json.dumps({**configuration, "profiles": [{"schedulerName": PREEMPTING}]}))
    commands = [
        [BIN / "kube-scheduler", "--config=preempting.json"],
        [BIN / "kube-controller-manager", "--kubeconfig=kubeconfig", "--leader-elect=false",
         "--controllers=disruption", "--kube-api-qps=1000", "--kube-api-burst=1000"],
    ]  # fmt: skip
    with (STATE / "disruptions.log").open("w") as log:
        processes = [
            subprocess.Popen([*map(str, command), "--secure-port=0"], cwd=STATE, env={}, stdout=log, stderr=log)
            for command in commands
        ]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()


def _app(pod: Json) -> str:
    return str(pod["metadata"]["labels"]["app"])


def _node(pod: Json) -> str:
    return str(pod["spec"].get("nodeName", ""))


def _is_refused(pod: Json) -> bool:
    return any(condition.get("reason") == "Unschedulable" for condition in pod["status"].get("conditions", []))


class Scene:
    """One manifest in a scratch namespace, with this script in place of the kubelets."""

    def __init__(self, box: Sandbox, manifest: Manifest) -> None:
        self.box, self.api, self.manifest = box, box.api, manifest
        self.nodes = [name_of(node) for node in manifest.of_kind("Node")]
        for obj in manifest.of_kind("Node") + manifest.of_kind("PriorityClass"):
            box.create(obj)
        await_scheduler(box, len(self.nodes))
        self.namespace = box.namespace()
        self.pods_path = PODS.format(self.namespace)

    def create(self, obj: Json) -> Json:
        return self.box.create(obj, self.namespace)

    def pods(self) -> list[Json]:
        return self.box.pods(self.namespace)

    def budgets(self) -> list[Json]:
        return self.api.items(BUDGETS.format(self.namespace))

    def settle(self) -> list[Json]:
        """Waits for the controllers and the scheduler, and returns the pods."""
        self._await_quiet()
        # A change to a pod wakes only one of its budgets, and the others would be stale until the next resync.
        budgets = self.budgets()
        if len(budgets) > 1:
            for budget in budgets:
                nudge = {"metadata": {"annotations": {"nudge": str(time.monotonic())}}}
                self.api.request("PATCH", f"{BUDGETS.format(self.namespace)}/{name_of(budget)}", nudge)
            self._await_quiet()
        return self.pods()

    def _await_quiet(self) -> None:
        """Marks pods ready as they get nodes, until nothing changes any more."""
        last: list[str] = []
        since = time.monotonic()

        def is_quiet() -> bool:
            nonlocal last, since
            pods, budgets = self.pods(), self.budgets()
            with suppress(Refused):  # a pod may be gone by now
                self.box.mark_ready([pod for pod in pods if _node(pod)])
            versions = [obj["metadata"]["resourceVersion"] for obj in pods + budgets]
            is_judged = all(_node(p) or _is_refused(p) or p["spec"]["schedulerName"] == NO_SCHEDULER for p in pods)
            if versions != last or not is_judged or not all(budget["status"].get("conditions") for budget in budgets):
                last, since = versions, time.monotonic()
            return time.monotonic() - since > QUIET_SECONDS

        wait(is_quiet, "the cluster to settle")

    def dump(self, objects: list[Json]) -> list[Json]:
        """The objects, and each pod that has a node. Budgets come without the status that podfit is to find."""
        by_app = {name_of(obj): obj for obj in self.manifest.workloads()}
        dumped = [obj for obj in objects if obj["kind"] != "Pod"]
        for pod in sorted(filter(_node, self.pods()), key=lambda pod: (_app(pod), _node(pod))):
            owner = by_app[_app(pod)]
            twin = bare_pod(template_of(owner), name_of(pod), nodeName=_node(pod))
            twin["metadata"] = {"name": name_of(pod), "labels": twin["metadata"]["labels"]}
            if owner["kind"] != "Pod":
                reference = {"kind": owner["kind"], "name": name_of(owner), "controller": True}
                twin["metadata"]["ownerReferences"] = [reference]
            dumped.append({**twin, "status": {"phase": "Running"}})
        return dumped

    def budget_statuses(self) -> list[Json]:
        statuses = []
        for budget in self.budgets():
            has_failed = budget["status"]["conditions"][0]["reason"] == "SyncFailed"
            fields = ["disruptionsAllowed"] + ([] if has_failed else ["currentHealthy", "desiredHealthy"])
            statuses.append({"name": name_of(budget), **{field: budget["status"][field] for field in fields}})
        return statuses

    def evict(self, pod: Json) -> bool:
        eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name_of(pod)}}
        try:
            self.api.request("POST", f"{self.pods_path}/{name_of(pod)}/eviction", eviction)
        except Refused as refusal:
            if "disruption budget" not in str(refusal) and "more than one" not in str(refusal):
                raise
            return False
        return True


def record_drain(api: Api, objects: list[Json]) -> tuple[list[Json], Json]:
    """Drains the node with the most pods through the Eviction API, as `kubectl drain` does."""
    manifest = Manifest(objects)
    with Sandbox(api) as box:
        scene = Scene(box, manifest)
        for obj in manifest.workloads() + manifest.of_kind("PodDisruptionBudget"):
            scene.create(obj)
        pods = scene.settle()
        # The scheduler had its own reasons to leave a pod out, so such a workload is cut down to what runs.
        for obj in manifest.workloads():
            running = sum(1 for pod in pods if _app(pod) == name_of(obj) and _node(pod))
            if obj["spec"].get("replicas", running) > running:
                obj["spec"]["replicas"] = running
                path = f"{api.collection(obj, scene.namespace)}/{name_of(obj)}"
                api.request("PATCH", path, {"spec": {"replicas": running}})
            elif obj["kind"] == "Pod" and not running:
                api.delete(f"{scene.pods_path}/{name_of(obj)}")
        pods = scene.settle()
        dump, budgets = scene.dump(objects), scene.budget_statuses()

        order = [name_of(obj) for obj in manifest.workloads()]
        daemons = [name_of(obj) for obj in manifest.of_kind("DaemonSet")]
        movable = [pod for pod in pods if _node(pod) and _app(pod) not in daemons]
        node = max(scene.nodes, key=[_node(pod) for pod in movable].count)
        taints = api.get(f"/api/v1/nodes/{node}")["spec"].get("taints", [])
        api.request("PATCH", f"/api/v1/nodes/{node}", {"spec": {"unschedulable": True, "taints": [*taints, CORDON]}})
        scene.settle()
        left = sorted((pod for pod in movable if _node(pod) == node), key=lambda pod: order.index(_app(pod)))
        while len(refused := [pod for pod in left if not scene.evict(pod)]) < len(left):
            left = refused
            pods = scene.settle()
        pending = sum(1 for pod in pods if not _node(pod) and _app(pod) not in daemons)
    drain = {"completes": not left, "pending": pending}
    return dump, {"budgets": budgets, "nodes": [{"name": node, "drain": drain}]}


def _start_running(scene: Scene, obj: Json, rank: int) -> None:
    """Gives a Deployment's pods the nodes that copies of them got. What replaces a victim then stays off the nodes."""
    for index in range(obj["spec"]["replicas"]):
        scene.create(bare_pod(template_of(obj), f"probe-{index}"))

    def judged() -> list[list[Json]] | None:
        probes = [pod for pod in scene.pods() if name_of(pod).startswith("probe-")]
        return [probes] if all(_node(pod) or _is_refused(pod) for pod in probes) else None

    probes = wait(judged, "the scheduler")[0]
    for pod in probes:
        scene.api.delete(f"{scene.pods_path}/{name_of(pod)}")
    nodes = [_node(pod) for pod in probes if _node(pod)]
    obj["spec"]["replicas"] = len(nodes)
    held = copy.deepcopy(obj)
    template_of(held)["spec"]["schedulerName"] = NO_SCHEDULER
    scene.create(held)
    wait(lambda: len(scene.box.pods(scene.namespace, f"app={name_of(obj)}")) == len(nodes), "the pods")
    pods = scene.box.pods(scene.namespace, f"app={name_of(obj)}")
    for index, (pod, node) in enumerate(zip(pods, sorted(nodes), strict=True)):
        path = f"{scene.pods_path}/{name_of(pod)}"
        scene.api.request("POST", f"{path}/binding", {"metadata": {"name": name_of(pod)}, "target": {"name": node}})
        # Workloads start in input order, as podfit assumes. Within one, the first node's pods start last, so that
        # the scheduler breaks a tie between nodes as podfit does, and not at random.
        start = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=rank, seconds=-index)
        scene.api.request("PATCH", f"{path}/status", {"status": {"startTime": start.isoformat()}})


def record_preemption(api: Api, objects: list[Json]) -> tuple[list[Json], Json]:
    """Creates the last workload's pods one by one: first those that fit as things are, then those that must preempt."""
    manifest = Manifest(objects)
    *others, preemptor = manifest.workloads()
    with Sandbox(api) as box:
        scene = Scene(box, manifest)
        for rank, obj in enumerate(others):
            _start_running(scene, obj, rank)
        for budget in manifest.of_kind("PodDisruptionBudget"):
            scene.create(budget)

        def try_pod(index: int, scheduler: str) -> bool:
            pod = scene.create(bare_pod(template_of(preemptor), f"urgent-{index}", schedulerName=scheduler))

            def outcome() -> Json | None:
                now = box.refresh(pod)
                is_waiting = "nominatedNodeName" in now["status"] or not _is_refused(now)
                return now if _node(now) or not is_waiting else None

            if not _node(wait(outcome, "the scheduler")):
                scene.settle()  # a nomination may follow the refusal
            if _node(wait(outcome, "the scheduler")):
                return True
            api.delete(box.path(pod))
            return False

        replicas, fitting = preemptor["spec"]["replicas"], 0
        while fitting < replicas and try_pod(fitting, "default-scheduler"):
            fitting += 1
        before = scene.settle()
        dump, placed = scene.dump(objects), 0
        while fitting + placed < replicas and try_pod(fitting + placed, PREEMPTING):
            placed += 1
            scene.settle()
        survivors = {name_of(pod) for pod in scene.pods()}
    gone = Counter((_app(pod), _node(pod)) for pod in before if name_of(pod) not in survivors)
    victims = [{"workload": f"Deployment/default/{app}", "node": node, "pods": n} for (app, node), n in gone.items()]
    return dump, {"id": id_of(preemptor), "pending": replicas - fitting, "placed": placed, "victims": victims}
