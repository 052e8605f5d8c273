"""Reads a manifest with kubectl's own YAML parser and sorts its objects by role."""

import copy
import json
import subprocess
from dataclasses import dataclass

from .api import Json
from .paths import BIN, STATE

CLUSTER_POLICY = {"PriorityClass", "RuntimeClass", "StorageClass", "Node"}
NAMESPACE_POLICY = {"LimitRange", "ResourceQuota"}
WORKLOAD_GROUPS = {
    "Pod": "v1", "ReplicationController": "v1", "Deployment": "apps", "ReplicaSet": "apps",
    "StatefulSet": "apps", "DaemonSet": "apps", "Job": "batch", "CronJob": "batch",
}  # fmt: skip
# No scheduler answers to this name, so such pods exist and count without taking room on a node.
NO_SCHEDULER = "nobody"


def name_of(obj: Json) -> str:
    return str(obj["metadata"].get("name") or obj["metadata"].get("generateName", ""))


def namespace_of(obj: Json) -> str:
    return str(obj["metadata"].get("namespace") or "default")


def id_of(obj: Json) -> str:
    return f"{obj['kind']}/{namespace_of(obj)}/{name_of(obj)}"


def is_workload(obj: Json) -> bool:
    return WORKLOAD_GROUPS.get(obj["kind"]) == str(obj["apiVersion"]).split("/")[0]


def template_of(workload: Json) -> Json:
    """The part of a workload that holds a pod's metadata and spec (not a copy)."""
    if workload["kind"] == "Pod":
        return workload
    spec = workload["spec"]["jobTemplate"]["spec"] if workload["kind"] == "CronJob" else workload["spec"]
    template: Json = spec["template"]
    template["metadata"] = template.get("metadata") or {}
    return template


def claims_of(workload: Json) -> list[Json]:
    """The claims that a StatefulSet makes for each of its pods."""
    templates = workload["spec"].get("volumeClaimTemplates") or []
    return [{**claim, "apiVersion": "v1", "kind": "PersistentVolumeClaim"} for claim in templates]


def ephemeral_claims_of(pod: Json) -> list[Json]:
    """The claims that a pod's generic ephemeral volumes ask for."""
    volumes = [volume["ephemeral"] for volume in pod["spec"].get("volumes") or [] if "ephemeral" in volume]
    return [{**v["volumeClaimTemplate"], "apiVersion": "v1", "kind": "PersistentVolumeClaim"} for v in volumes]


def without_storage(pod: Json) -> list[Json]:
    """The pod's volumes under the same names, with nothing to claim or bind."""
    return [{"name": volume["name"], "emptyDir": {}} for volume in pod["spec"].get("volumes") or []]


def one_run(cron_job: Json) -> Json:
    """The Job that a CronJob starts; a suspended CronJob gives a suspended Job."""
    spec = copy.deepcopy(cron_job["spec"]["jobTemplate"]["spec"])
    if cron_job["spec"].get("suspend"):
        spec["suspend"] = True
    return {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": f"{name_of(cron_job)}-run"}, "spec": spec}


def _drop_label_keys(value: object) -> None:
    """The server has merged these into a stored pod's selectors, and refuses a pod that says both."""
    if isinstance(value, dict):
        value.pop("matchLabelKeys", None)
        value.pop("mismatchLabelKeys", None)
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            _drop_label_keys(item)


def bare_pod(template: Json, name: str, **overrides: object) -> Json:
    """A pod with no owner, copied from a template or from another pod."""
    metadata = {key: template["metadata"].get(key) for key in ("labels", "annotations")}
    spec = {**copy.deepcopy(template["spec"]), **overrides}
    if "uid" in template["metadata"]:
        _drop_label_keys(spec)
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {**metadata, "name": name}, "spec": spec}


@dataclass(frozen=True)
class Manifest:
    objects: list[Json]

    @staticmethod
    def parse(text: str) -> "Manifest":
        result = subprocess.run(
            [BIN / "kubectl", "patch", "--local", "--type=merge", "--patch={}", "--filename=-", "--output=json"],
            input=text, text=True, capture_output=True, env={"KUBECONFIG": str(STATE / "kubeconfig")}, check=False,
        )  # fmt: skip
        if result.returncode:
            raise RuntimeError(f"kubectl cannot read the manifest: {result.stderr.strip()}")
        objects, rest = [], result.stdout.strip()
        while rest:
            obj, end = json.JSONDecoder().raw_decode(rest)
            objects.append({"metadata": {}, **obj})
            rest = rest[end:].lstrip()
        # As with kubectl apply, an object given twice is one object, and the later text wins.
        return Manifest(list({(obj["apiVersion"], id_of(obj)): obj for obj in objects}.values()))

    def of_kind(self, kind: str, namespace: str | None = None) -> list[Json]:
        return [o for o in self.objects if o["kind"] == kind and namespace in (None, namespace_of(o))]

    def workloads(self) -> list[Json]:
        return [obj for obj in self.objects if is_workload(obj)]

    def namespaces(self) -> list[str]:
        return list(dict.fromkeys(map(namespace_of, self.workloads() + self.of_kind("ResourceQuota"))))

    def autoscaler_of(self, workload: Json) -> Json | None:
        for scaler in self.of_kind("HorizontalPodAutoscaler", namespace_of(workload)):
            target = scaler["spec"]["scaleTargetRef"]
            if (target["kind"], target["name"]) == (workload["kind"], name_of(workload)):
                return scaler
        return None
