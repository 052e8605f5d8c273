"""Creates objects in scratch namespaces and removes them again."""

import secrets
import time
from contextlib import suppress
from typing import Self

from .api import Api, Json, Refused, wait

CORE, APPS = "/api/v1/namespaces/{}/", "/apis/apps/v1/namespaces/{}/"
PODS = CORE + "pods"
# What controllers make on behalf of each kind.
OFFSPRING = {
    "Deployment": [APPS + "replicasets"],
    "DaemonSet": [APPS + "controllerrevisions"],
    "StatefulSet": [APPS + "controllerrevisions"],
}
SERVER_FIELDS = {"namespace", "uid", "resourceVersion", "creationTimestamp", "managedFields", "finalizers"}


def let_caches_settle() -> None:
    """Admission plugins read policy objects from caches that lag by a millisecond or so."""
    time.sleep(0.04)


class Sandbox:
    """Every namespace has a fresh name, since admission remembers a name's policies for 30 seconds."""

    def __init__(self, api: Api) -> None:
        self.api = api
        self._collections: dict[str, list[str]] = {}
        self._cluster_objects: list[str] = []

    def namespace(self, labels: Json | None = None) -> str:
        name = f"scratch-{secrets.token_hex(6)}"
        self.api.request("POST", "/api/v1/namespaces", {"metadata": {"name": name, "labels": labels}})
        standard = [CORE.format(name) + "serviceaccounts", CORE.format(name) + "configmaps"]
        self._collections[name] = standard
        wait(lambda: all(map(self.api.items, standard)), "the objects that every namespace gets")
        return name

    def create(self, obj: Json, namespace: str | None = None, dry_run: bool = False) -> Json:
        path = self.api.collection(obj, namespace)
        body = {**obj, "metadata": {k: v for k, v in obj["metadata"].items() if k not in SERVER_FIELDS}}
        created = self.api.request("POST", f"{path}?fieldValidation=Strict{'&dryRun=All' * dry_run}", body)
        if dry_run:
            return created
        if namespace:
            offspring = [pattern.format(namespace) for pattern in OFFSPRING.get(obj["kind"], [])]
            self._collections[namespace] += [path, *offspring]
        else:
            self._cluster_objects.append(self.path(created))
        return created

    def path(self, stored: Json) -> str:
        return f"{self.api.collection(stored, stored['metadata'].get('namespace'))}/{stored['metadata']['name']}"

    def refresh(self, stored: Json) -> Json:
        return self.api.get(self.path(stored))

    def pods(self, namespace: str, selector: str = "") -> list[Json]:
        return self.api.items(f"{PODS.format(namespace)}?labelSelector={selector}")

    def mark_ready(self, pods: list[Json]) -> None:
        """Does the kubelet's part: reports pods as running, and ready since long ago."""
        condition = {"type": "Ready", "status": "True", "lastTransitionTime": "2020-01-01T00:00:00Z"}
        for pod in pods:
            if pod["status"]["phase"] == "Pending":
                path = f"{PODS.format(pod['metadata']['namespace'])}/{pod['metadata']['name']}/status"
                self.api.request("PATCH", path, {"status": {"phase": "Running", "conditions": [condition]}})

    def _pods_gone(self, namespace: str) -> bool:
        self.api.delete(PODS.format(namespace))
        left = self.pods(namespace)
        for pod in left:  # a Job's pods carry a finalizer
            with suppress(Refused):
                path = f"{PODS.format(namespace)}/{pod['metadata']['name']}"
                self.api.request("PATCH", path, {"metadata": {"finalizers": None}})
        return not left

    def _remove(self, namespace: str) -> None:
        """Far quicker than the namespace controller, which searches through every kind there is."""
        path = f"/api/v1/namespaces/{namespace}"
        self.api.delete(path)
        for collection in dict.fromkeys(self._collections[namespace]):
            self.api.delete(collection)
        wait(lambda: self._pods_gone(namespace), "pods to be deleted")
        self.api.delete(CORE.format(namespace) + "persistentvolumeclaims")
        self.api.request("PUT", f"{path}/finalize", {**self.api.get(path), "spec": {"finalizers": []}})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for namespace in self._collections:
            self._remove(namespace)
        for path in self._cluster_objects:
            self.api.delete(path)
