//! Objects that have a controller install a chart or a folder: their pods are somewhere else.

use foldhash::HashSet;

use crate::engine::model::{Body, Coverage, Inventory, Meta, NoPods, NotCounted, Release};
use crate::engine::read::fields::metadata::TRACKING_ID;
use crate::engine::read::syntax::Node;

const INSTANCE: &str = "app.kubernetes.io/instance";

/// Each group and kind, with the labels that name it on what it makes.
const KINDS: [(&str, &str, &[&str]); 12] = [
    (
        "helm.toolkit.fluxcd.io",
        "HelmRelease",
        &["helm.toolkit.fluxcd.io/name", INSTANCE],
    ),
    (
        "kustomize.toolkit.fluxcd.io",
        "Kustomization",
        &["kustomize.toolkit.fluxcd.io/name"],
    ),
    (
        "argoproj.io",
        "Application",
        &[TRACKING_ID, "argocd.argoproj.io/instance", INSTANCE],
    ),
    ("argoproj.io", "ApplicationSet", &[]),
    ("helm.fluxcd.io", "HelmRelease", &[INSTANCE]),
    ("helm.cattle.io", "HelmChart", &[INSTANCE]),
    ("helm.crossplane.io", "Release", &[INSTANCE]),
    ("fleet.cattle.io", "GitRepo", &[]),
    ("kappctrl.k14s.io", "App", &[]),
    ("packaging.carvel.dev", "PackageInstall", &[]),
    ("operators.coreos.com", "Subscription", &[]),
    (
        "install.istio.io",
        "IstioOperator",
        &["install.operator.istio.io/owning-resource"],
    ),
];

pub fn read(meta: &Meta, spec: Node) -> Option<Release> {
    let is_this_kind =
        |(group, kind, _): &&(&str, &str, _)| *group == meta.group && *kind == meta.kind;
    let (_, _, tracking_labels) = KINDS.iter().find(is_this_kind)?;
    let argo = spec
        .get("sources")
        .items()
        .next()
        .unwrap_or(spec.get("source"));
    let flux = spec.at(&["chart", "spec"]);
    let first_of = |nodes: &[Node]| nodes.iter().find_map(|node| node.text()).map(str::to_owned);
    Some(Release {
        kind: meta.kind.clone(),
        namespace: meta.namespace.clone(),
        name: meta.name.clone(),
        tracking_labels,
        chart: first_of(&[
            flux.get("chart"),
            argo.get("chart"),
            spec.get("chart"),
            spec.at(&["chartRef", "name"]),
        ]),
        repository: first_of(&[
            argo.get("repoURL"),
            spec.get("repo"),
            flux.at(&["sourceRef", "name"]),
        ]),
        version: first_of(&[
            flux.get("version"),
            argo.get("targetRevision"),
            spec.get("version"),
        ]),
        path: first_of(&[spec.get("path"), argo.get("path")]),
    })
}

/// A release is accounted for if the workloads that it made are in the input, or the further
/// releases that it made.
pub fn settle_by_labels(inventory: &mut Inventory) {
    let mut releases = HashSet::default();
    for document in &inventory.documents {
        if let Coverage::NotCounted(NotCounted::Release(release)) = &document.coverage {
            releases.insert((release.kind.clone(), release.name.clone()));
        }
    }
    if releases.is_empty() {
        return;
    }
    // Each label with its value, and the namespace of the release if a label says it.
    let mut labels = HashSet::default();
    let mut owners = HashSet::default();
    for object in &inventory.objects {
        let meta = &object.meta;
        let is_release = releases.contains(&(meta.kind.clone(), meta.name.clone()));
        if !is_release && !matches!(object.body, Body::Workload(_)) {
            continue;
        }
        for (key, value) in &meta.labels.0 {
            let namespace = key
                .strip_suffix("/name")
                .and_then(|tool| meta.labels.get(&format!("{tool}/namespace")));
            // A release's own manifest often has a label with its name.
            if !(is_release && *value == meta.name) {
                labels.insert((key.as_str(), value.as_str(), namespace));
            }
        }
        owners.extend(
            meta.owner
                .as_ref()
                .map(|owner| (owner.kind.as_str(), owner.name.as_str())),
        );
    }
    for document in &mut inventory.documents {
        let Coverage::NotCounted(NotCounted::Release(release)) = &document.coverage else {
            continue;
        };
        let name = release.name.as_str();
        let is_named_by = |key: &&str| {
            labels.contains(&(*key, name, release.namespace.as_deref()))
                || labels.contains(&(*key, name, None))
        };
        if release.tracking_labels.iter().any(is_named_by)
            || owners.contains(&(release.kind.as_str(), name))
        {
            document.coverage = Coverage::NoPods(NoPods::MadeWorkloads);
        }
    }
}
