"""Builds Kubernetes objects and writes them as YAML."""

import json
import re

from recorder.api import Json

VERSIONS = {
    **dict.fromkeys(["Deployment", "ReplicaSet", "StatefulSet", "DaemonSet"], "apps/v1"),
    **dict.fromkeys(["Job", "CronJob"], "batch/v1"),
    "HorizontalPodAutoscaler": "autoscaling/v2",
    "PriorityClass": "scheduling.k8s.io/v1",
    "RuntimeClass": "node.k8s.io/v1",
    "StorageClass": "storage.k8s.io/v1",
}
BOOLEANS_AND_NULL = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}


class Unquoted(str):
    """Text that is left for YAML to read as it will, such as `0.5` or `1e3`."""


def new(kind: str, name: str, namespace: str | None = None, **body: object) -> Json:
    metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
    return {"apiVersion": VERSIONS.get(kind, "v1"), "kind": kind, "metadata": metadata, **body}


def workload(kind: str, name: str, namespace: str | None, labels: Json, pod: Json, spec: Json) -> Json:
    """A valid workload of any built-in kind around a pod spec."""
    labels = {"app": name, **labels}
    if kind == "Pod":
        bare = new(kind, name, namespace, spec=pod)
        bare["metadata"]["labels"] = labels
        return bare
    if kind in ("Job", "CronJob"):
        pod = {"restartPolicy": "Never", **pod}
    else:
        selector = {"app": name}
        spec = {**spec, "selector": selector if kind == "ReplicationController" else {"matchLabels": selector}}
    spec = {**spec, "template": {"metadata": {"labels": labels}, "spec": pod}}
    if kind == "CronJob":
        spec = {"schedule": "0 3 * * *", "jobTemplate": {"spec": spec}}
    return new(kind, name, namespace, spec=spec)


def _flow(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if isinstance(value, str):
        is_word = re.fullmatch(r"[A-Za-z][\w./-]*|[\d.]+[mkMGT]i?", value) and value.lower() not in BOOLEANS_AND_NULL
        if is_word or isinstance(value, Unquoted):
            return value
    return json.dumps(value)


def _lines(value: object) -> list[str]:
    """Flow style for what is short, and block style for the rest."""
    if len(flow := _flow(value)) < 90 or not isinstance(value, dict | list):
        return [flow]
    if isinstance(value, dict):
        return _block(value)
    return [("  " if index else "- ") + line for item in value for index, line in enumerate(_lines(item))]


def _block(mapping: Json) -> list[str]:
    lines = []
    for key, value in mapping.items():
        inner = _lines(value)
        lines += [f"{key}: {inner[0]}"] if inner == [_flow(value)] else [f"{key}:", *(f"  {line}" for line in inner)]
    return lines


def to_yaml(objects: list[Json]) -> str:
    return "---\n".join("\n".join(_block(obj)) + "\n" for obj in objects)
