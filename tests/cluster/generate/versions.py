"""An admission case, with the fields and values that versions of Kubernetes treat differently."""

from recorder.api import Json
from recorder.manifest import Manifest, name_of, template_of

from . import admission
from .dice import Dice
from .objects import new
from .pods import claim_spec, pod_level_resources


def _vary_pod(dice: Dice, pod: Json) -> None:
    if dice.chance(25):
        pod["resources"] = pod_level_resources(dice)
    if dice.chance(20):
        resources = dice.maybe(70, resources={"limits": {"cpu": "200m", "memory": "64Mi"}})
        sidecar = {"name": "agent", "image": "app", "restartPolicy": "Always", **resources}
        pod.setdefault("initContainers", []).append(sidecar)
    container = pod["containers"][0]
    if dice.chance(10):
        pod["resourceClaims"] = [{"name": "device", "resourceClaimTemplateName": "device"}]
        container.setdefault("resources", {})["claims"] = [{"name": "device"}]
    if dice.chance(12):
        restart = dice.pick("NotRequired", "RestartContainer")
        container["resizePolicy"] = [{"resourceName": "memory", "restartPolicy": restart}]
    pod |= dice.maybe(2, workloadRef={"name": "training", "podGroup": "workers"})
    pod |= dice.maybe(2, schedulingGroup={"podGroupName": "workers"})
    pod |= dice.maybe(3, hostnameOverride="app")


def _autoscaler(dice: Dice, workload: Json) -> Json:
    target = {**dice.maybe(70, apiVersion="apps/v1"), "kind": workload["kind"], "name": name_of(workload)}
    spec = {"scaleTargetRef": target, "minReplicas": dice.pick(0, 1, 2, 2, 4), "maxReplicas": dice.pick(4, 6)}
    spec |= dice.maybe(35, behavior={"scaleUp": {"tolerance": "0.05"}})
    return new("HorizontalPodAutoscaler", name_of(workload), workload["metadata"].get("namespace"), spec=spec)


def _claims_by_attributes_class(dice: Dice, namespace: str | None) -> list[Json]:
    scope: Json = {"scopeName": "VolumeAttributesClass", "operator": dice.pick("In", "Exists", "DoesNotExist")}
    if scope["operator"] == "In":
        scope["values"] = ["gold"]
    hard = {"requests.storage": dice.pick("4Gi", "40Gi"), "persistentvolumeclaims": dice.pick("1", "5")}
    quota = {"hard": hard, "scopeSelector": {"matchExpressions": [scope]}}
    claim = claim_spec(dice) | dice.maybe(70, volumeAttributesClassName="gold")
    return [
        new("ResourceQuota", "by-attributes", namespace, spec=quota),
        new("PersistentVolumeClaim", "tuned", namespace, spec=claim),
    ]


def generate(dice: Dice) -> list[Json]:
    objects = admission.generate(dice)
    manifest = Manifest(objects)
    workloads = manifest.workloads()
    for workload in workloads:
        _vary_pod(dice, template_of(workload)["spec"])
        if workload["kind"] == "StatefulSet":
            workload["spec"] |= dice.maybe(40, updateStrategy={"rollingUpdate": {"maxUnavailable": 2}})
        scales = workload["kind"] in ("Deployment", "StatefulSet")
        if scales and not manifest.autoscaler_of(workload) and dice.chance(25):
            objects.append(_autoscaler(dice, workload))
    if dice.chance(15):
        objects += _claims_by_attributes_class(dice, workloads[0]["metadata"].get("namespace"))
    return objects
