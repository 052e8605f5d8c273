//! Whether an object of an unknown kind shows signs of running pods.

use crate::engine::quantity::Quantity;
use crate::engine::read::fields::parts::is_resource_name;
use crate::engine::read::syntax::Node;

/// A kind that ends so describes or governs pods, and runs none.
#[rustfmt::skip]
const DESCRIBING_KINDS: [&str; 17] = [
    "Policy", "Template", "Task", "Class", "Definition", "Composition", "Defaults", "Autoscaler",
    "Instrumentation", "ServingRuntime", "Quota", "Flavor", "Rule", "Report", "PodDefault",
    "StorageContainer", "KafkaTopic",
];

/// A kind that ends so usually holds settings, images and sizes among them. Only a count says that
/// it runs pods.
const SETTINGS_KINDS: [&str; 6] = [
    "Config",
    "Configuration",
    "Profile",
    "Pipeline",
    "Queue",
    "Catalog",
];

/// Groups whose kinds run no pods in this cluster: policies, routes, machines, and the files of
/// tools that borrow Kubernetes' layout.
#[rustfmt::skip]
const GROUPS_WITHOUT_PODS: [&str; 21] = [
    "backstage.io", "cluster.x-k8s.io", "kind.x-k8s.io", "config.k8s.io", "eksctl.io", "skaffold",
    "karpenter.sh", "karpenter.k8s.aws", "gatekeeper.sh", "kyverno.io", "networking.istio.io",
    "gateway.networking.k8s.io", "source.toolkit.fluxcd.io", "image.toolkit.fluxcd.io",
    "image.openshift.io", "cert-manager.io", "external-secrets.io", "upbound.io",
    "cnrm.cloud.google.com", "jetstream.nats.io", "longhorn.io",
];

const COUNT_KEYS: [&str; 7] = [
    "replicas",
    "replicaCount",
    "minReplicas",
    "maxReplicas",
    "instances",
    "numberOfInstances",
    "members",
];

pub fn is_known_to_run_none(group: &str, kind: &str) -> bool {
    let is_in = |known: &&str| {
        group
            .strip_suffix(known)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    };
    // OpenShift's Template is a whole application, which is installed as it is.
    let is_describing =
        kind != "Template" && DESCRIBING_KINDS.iter().any(|ending| kind.ends_with(ending));
    is_describing || GROUPS_WITHOUT_PODS.iter().any(is_in)
}

/// A count, an image, sizes or a template, anywhere in what it asks for.
pub fn has_signs(group: &str, kind: &str, object: Node) -> bool {
    if is_known_to_run_none(group, kind) {
        return false;
    }
    let ends_with = |ending: &&str| kind.ends_with(ending);
    let is_sign = if SETTINGS_KINDS.iter().any(ends_with) {
        is_count
    } else {
        is_sign
    };
    let mut requested = object
        .entries()
        .filter(|(key, _)| !matches!(*key, "metadata" | "status"));
    requested.any(|(key, value)| holds(is_sign, key, value, 0))
}

/// Takes a key, its value and its depth.
type Sign = fn(&str, Node, usize) -> bool;

fn holds(is_sign: Sign, key: &str, value: Node, depth: usize) -> bool {
    is_sign(key, value, depth)
        || value.items().any(|item| holds(is_sign, "", item, depth))
        || value
            .entries()
            .any(|(key, inner)| holds(is_sign, key, inner, depth + 1))
}

fn is_count(key: &str, value: Node, _depth: usize) -> bool {
    COUNT_KEYS.contains(&key) && is_number(value)
}

/// A placeholder, such as `${COUNT}`, stands for one.
fn is_number(value: Node) -> bool {
    value
        .text()
        .is_some_and(|text| text.starts_with(|first: char| first.is_ascii_digit() || first == '$'))
}

fn is_sign(key: &str, value: Node, depth: usize) -> bool {
    match key {
        // Deeper down, these two count all sorts of things.
        "size" | "count" => depth <= 2 && value.int().is_some_and(|count| count > 0),

        "image" | "imageName" | "dockerImage" => !value.is_null(),
        "containers" | "initContainers" => value.items().any(Node::is_map),
        "podTemplate" | "podTemplateSpec" | "podSpec" => value.is_map(),
        "storage" => value
            .text()
            .is_some_and(|text| text.parse::<Quantity>().is_ok()),
        _ => is_count(key, value, depth) || (is_resource_name(key) && is_number(value)),
    }
}
