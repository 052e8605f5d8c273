"""Puts the observations of one manifest together in the shape of podfit's report."""

from dataclasses import dataclass

from .admission import admit, create_limit_ranges, dry_run_refusals, pod_of
from .api import Api, Json, Refused
from .manifest import (
    CLUSTER_POLICY,
    Manifest,
    claims_of,
    ephemeral_claims_of,
    id_of,
    name_of,
    namespace_of,
    template_of,
)
from .meter import LEVELS, Load, containers_of, measure_pod, measure_totals
from .placement import STOCK, Subject, pinned, place
from .refusal import verdict
from .replicas import count_replicas
from .sandbox import Sandbox


@dataclass
class Workload:
    source: Json
    report: Json
    pod: Json | None = None
    """One of its pods as the API server would store it, were there no quota."""
    admitted: list[Json] | None = None


def _inspect(box: Sandbox, manifest: Manifest, source: Json, limited: str) -> Workload:
    """Everything about a workload that does not depend on quotas or on other workloads."""
    workload = Workload(source, {"id": id_of(source)})
    refusal = verdict(dry_run_refusals(box, source, limited))
    if refusal["refusedBy"] == "validation":
        workload.report["admission"] = {"admitted": 0, **refusal}
        return workload
    if source["kind"] != "DaemonSet" or manifest.of_kind("Node"):
        scaler = manifest.autoscaler_of(source)
        if scaler and dry_run_refusals(box, scaler, limited):
            scaler = None
        workload.report["replicas"] = count_replicas(box.api, source, scaler)
    try:
        workload.pod = pod = box.create(pod_of(source), limited, dry_run=True)
    except Refused:
        return workload
    workload.report["qos"] = pod["status"]["qosClass"]
    workload.report["containers"] = [
        {"name": container["name"], **{side: container["resources"].get(side, {}) for side in ("requests", "limits")}}
        for container in containers_of(pod)
    ]
    workload.report["pod"] = measure_pod(box, pod)
    return workload


def _totals(box: Sandbox, manifest: Manifest, name: str, workloads: list[Workload]) -> Json:
    loads = [Load(claim, dict.fromkeys(LEVELS, 1)) for claim in manifest.of_kind("PersistentVolumeClaim", name)]
    for workload in workloads:
        if workload.pod is None or "replicas" not in workload.report:
            return {}
        objects = [workload.pod, *claims_of(workload.source), *ephemeral_claims_of(workload.pod)]
        loads += [Load(obj, workload.report["replicas"]) for obj in objects]
    return measure_totals(box, loads)


def _namespace(api: Api, manifest: Manifest, name: str) -> tuple[list[Workload], Json]:
    with Sandbox(api) as box:
        limited = create_limit_ranges(box, manifest, name)
        sources = [source for source in manifest.workloads() if namespace_of(source) == name]
        workloads = [_inspect(box, manifest, source, limited) for source in sources]
        report = {"name": name, **_totals(box, manifest, name, workloads)}
        steady = {w.report["id"]: w.report["replicas"]["steady"] for w in workloads if "replicas" in w.report}
        outcomes, quotas = admit(box, manifest, name, steady)
    for workload in workloads:
        if outcome := outcomes.get(workload.report["id"]):
            workload.report["admission"], workload.admitted = outcome.report, outcome.pods
    if quotas and all("admission" in workload.report for workload in workloads):
        report["quotas"] = quotas
    return workloads, report


def _subject(workload: Workload, nodes: list[str]) -> Subject | None:
    spec = template_of(workload.source)["spec"] if workload.pod else {}
    stock = (spec.get("schedulerName") or STOCK) == STOCK
    if workload.pod is None or workload.admitted is None or not stock or spec.get("schedulingGates"):
        return None
    if workload.source["kind"] != "DaemonSet":
        probes = [pinned(workload.pod, node) for node in nodes]
    elif len(workload.admitted) == workload.report["replicas"]["steady"]:
        probes = workload.admitted  # its controller has pinned them, and added tolerations
    else:
        return None  # which nodes go without is a matter of chance
    return Subject(workload.report["id"], namespace_of(workload.source), probes, workload.admitted)


def _add_placement(api: Api, manifest: Manifest, workloads: list[Workload], rounds: int) -> None:
    nodes = [name_of(node) for node in manifest.of_kind("Node")]
    subjects = [_subject(workload, nodes) for workload in workloads]
    reports = place(api, manifest, [subject for subject in subjects if subject], rounds)
    room_is_known = True
    for workload, subject in zip(workloads, subjects, strict=True):
        if subject:
            fields = reports[subject.id]
            workload.report["placement"] = {k: v for k, v in fields.items() if room_is_known or k == "eligibleNodes"}
        elif workload.admitted:
            room_is_known = False  # its pods would take room somewhere


def record(api: Api, text: str, rounds: int) -> Json:
    manifest = Manifest.parse(text)
    with Sandbox(api) as box:
        for obj in manifest.objects:
            if obj["kind"] in CLUSTER_POLICY and api.resource(obj):
                box.create(obj)
        observed = [_namespace(api, manifest, name) for name in manifest.namespaces()]
        by_id = {workload.report["id"]: workload for workloads, _ in observed for workload in workloads}
        workloads = [by_id[id_of(source)] for source in manifest.workloads()]
        if manifest.of_kind("Node"):
            _add_placement(api, manifest, workloads, rounds)
    return {"schema": 1, "workloads": [w.report for w in workloads], "namespaces": [n for _, n in observed]}
