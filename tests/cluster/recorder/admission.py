"""Applies one namespace's objects as written, and sees which pods the real controllers get in."""

import copy
import time
from contextlib import suppress
from dataclasses import dataclass

from .api import Json, Refused, wait
from .manifest import (
    NAMESPACE_POLICY,
    NO_SCHEDULER,
    Manifest,
    bare_pod,
    claims_of,
    ephemeral_claims_of,
    id_of,
    is_workload,
    namespace_of,
    one_run,
    template_of,
)
from .refusal import verdict
from .sandbox import APPS, CORE, Sandbox, let_caches_settle

LABEL = "podfit-workload"
# The server names only the first policy that objects, and tries policies in random order
# (the least likely comes first one time in eight).
REPEATS = 80
QUOTA_COUNTS = ["resourcequotas", "count/resourcequotas"]
SPARE_KEY = "count/podtemplates"


@dataclass(frozen=True)
class Outcome:
    pods: list[Json]
    report: Json


def create_limit_ranges(box: Sandbox, manifest: Manifest, name: str) -> str:
    """A scratch namespace with the LimitRanges of the manifest's namespace of that name."""
    namespace = box.namespace()
    for limits in manifest.of_kind("LimitRange", name):
        box.create(limits, namespace)
    let_caches_settle()
    return namespace


def pod_of(workload: Json) -> Json:
    """The pod that a workload's controller would send, near enough for a dry run."""
    template = template_of(workload)
    claimed = [{"name": claim["metadata"]["name"], "emptyDir": {}} for claim in claims_of(workload)]
    volumes = {volume["name"]: volume for volume in (template["spec"].get("volumes") or []) + claimed}
    return bare_pod(template, "dry-run", volumes=list(volumes.values()))


def dry_run_refusals(box: Sandbox, obj: Json, namespace: str, repeats: int = 1) -> list[str]:
    messages = []
    for _ in range(repeats):
        try:
            box.create(obj, namespace, dry_run=True)
        except Refused as refusal:
            messages.append(str(refusal))
    return messages


def _failures(box: Sandbox, stored: Json, selector: str) -> list[str]:
    """What the workload's controller has reported about things that it could not create."""
    namespace = stored["metadata"]["namespace"]
    events = box.api.items(f"{CORE.format(namespace)}events?fieldSelector=type=Warning")
    owners = [stored]
    if events and stored["kind"] == "Deployment":
        owners += box.api.items(f"{APPS.format(namespace)}replicasets?labelSelector={selector}")
    uids = {owner["metadata"]["uid"] for owner in owners}
    messages = [
        event["message"]
        for event in events
        if event["involvedObject"].get("uid") in uids and event["reason"] in ("FailedCreate", "ReplicaSetCreateError")
    ]
    # A StatefulSet reports each refused claim, then repeats them all in an event about the pod.
    return [message for message in messages if "failed to create PVC" not in message]


def _ephemeral_claims_judged(box: Sandbox, namespace: str, pods: list[Json]) -> bool:
    """Whether each pod has the claims of its ephemeral volumes, or has been told that it cannot."""
    claims = box.api.items(f"{CORE.format(namespace)}persistentvolumeclaims")
    owners = [owner["uid"] for claim in claims for owner in claim["metadata"].get("ownerReferences", [])]
    events = box.api.items(f"{CORE.format(namespace)}events?fieldSelector=reason=FailedBinding")
    refused = {event["involvedObject"]["uid"] for event in events}
    wanted = {pod["metadata"]["uid"]: len(ephemeral_claims_of(pod)) for pod in pods}
    return all(uid in refused or owners.count(uid) == count for uid, count in wanted.items())


def _apply(box: Sandbox, namespace: str, workload: Json, steady: int, mark: str, repeats: int) -> Outcome:
    selector = f"{LABEL}={mark}"
    workload = copy.deepcopy(workload)
    template = template_of(workload)
    template["metadata"]["labels"] = {**(template["metadata"].get("labels") or {}), LABEL: mark}
    template["spec"]["schedulerName"] = NO_SCHEDULER
    if workload["kind"] not in ("Pod", "DaemonSet", "Job", "CronJob"):
        workload["spec"]["replicas"] = steady
    for obj in [workload, one_run(workload)] if workload["kind"] == "CronJob" else [workload]:
        try:
            stored = box.create(obj, namespace)
        except Refused as refusal:
            others = dry_run_refusals(box, obj, namespace, repeats)
            return Outcome([], {"admitted": 0, **verdict([str(refusal), *others])})

    def finished() -> bool:
        pods = box.pods(namespace, selector)
        if stored["kind"] == "StatefulSet":  # it makes the next pod only when the last is ready
            box.mark_ready(pods)
        return len(pods) == steady or bool(_failures(box, stored, selector))

    wait(finished, f"the pods of {id_of(workload)}")
    if stored["kind"] == "Deployment":  # even with no pods, its ReplicaSet counts against a quota
        wait(lambda: box.refresh(stored)["status"], "the Deployment controller")
    if _failures(box, stored, selector):
        time.sleep(0.08)  # the rest of the controller's batch is still on its way
    messages = _failures(box, stored, selector)
    about_pods = all('pods "' in message or 'Pod "' in message for message in messages)
    if messages and about_pods:
        messages += dry_run_refusals(box, pod_of(stored), namespace, repeats)
    pods = box.pods(namespace, selector)
    if any(map(ephemeral_claims_of, pods)):
        wait(lambda: _ephemeral_claims_judged(box, namespace, pods), "the ephemeral volume controller")
    report = {"admitted": len(pods), **verdict(messages)}
    if repeats and not about_pods:
        del report["reasons"]  # a refused claim or ReplicaSet: another policy might have spoken first
    return Outcome(pods, report)


def _count_quotas_again(box: Sandbox, quota: Json, quotas: int) -> None:
    """The controller may have counted the quotas before it saw the last. A changed spec makes it count again."""

    def is_right() -> bool:
        used = box.refresh(quota)["status"].get("used", {})
        if SPARE_KEY not in used and all(used.get(key, str(quotas)) == str(quotas) for key in QUOTA_COUNTS):
            return True
        for value in ("1", None):
            box.api.request("PATCH", box.path(quota), {"spec": {"hard": {SPARE_KEY: value}}})
            let_caches_settle()
        return False

    wait(is_right, "the count of quotas")


def admit(box: Sandbox, manifest: Manifest, name: str, steady: dict[str, int]) -> tuple[dict[str, Outcome], list[Json]]:
    """The outcome for each workload named in `steady`, and each quota's usage at the end."""
    namespace = create_limit_ranges(box, manifest, name)
    valid = [quota for quota in manifest.of_kind("ResourceQuota", name) if not dry_run_refusals(box, quota, namespace)]
    quotas = [box.create(quota, namespace) for quota in valid]
    if quotas:
        wait(lambda: all(box.refresh(q)["status"] or not q["spec"].get("hard") for q in quotas), "quota status")
        for quota in quotas:
            _count_quotas_again(box, quota, len(quotas))
        let_caches_settle()
    repeats = REPEATS if max(len(manifest.of_kind(kind, name)) for kind in NAMESPACE_POLICY) > 1 else 0
    outcomes = {}
    for index, obj in enumerate(manifest.objects):
        if namespace_of(obj) != name or obj["kind"] in NAMESPACE_POLICY:
            continue
        if is_workload(obj):
            if id_of(obj) in steady:
                outcomes[id_of(obj)] = _apply(box, namespace, obj, steady[id_of(obj)], str(index), repeats)
        elif quotas and (box.api.resource(obj) or {}).get("namespaced"):
            with suppress(Refused):  # other objects matter only for what they add to a quota's usage
                box.create(obj, namespace)
    used = [{"name": q["metadata"]["name"], "used": box.refresh(q)["status"].get("used", {})} for q in quotas]
    return outcomes, used
