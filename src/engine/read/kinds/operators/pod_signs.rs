//! Whether an object of an unknown kind shows signs of running pods.

use crate::engine::quantity::Quantity;
use crate::engine::read::fields::parts::is_resource_name;
use crate::engine::read::syntax::Node;

/// A kind that ends so describes or governs pods, and runs none.
#[rustfmt::skip]
const DESCRIBING_KINDS: [&str; 24] = [
    "Policy", "Template", "Task", "Pipeline", "Class", "Config", "Configuration", "Definition",
    "Profile", "Composition", "Defaults", "Instrumentation", "Runtime", "Autoscaler", "Quota",
    "Queue", "Flavor", "Monitor", "Rule", "Report", "Catalog", "Repository", "PodDefault",
    "StorageContainer",
];

/// Groups whose kinds run no pods in this cluster: policies, routes, machines, and the files of
/// tools that borrow Kubernetes' layout.
#[rustfmt::skip]
const GROUPS_WITHOUT_PODS: [&str; 19] = [
    "backstage.io", "cluster.x-k8s.io", "kind.x-k8s.io", "config.k8s.io", "eksctl.io", "skaffold",
    "karpenter.sh", "karpenter.k8s.aws", "gatekeeper.sh", "kyverno.io", "networking.istio.io",
    "gateway.networking.k8s.io", "source.toolkit.fluxcd.io", "image.toolkit.fluxcd.io",
    "image.openshift.io", "cert-manager.io", "external-secrets.io", "upbound.io",
    "cnrm.cloud.google.com",
];

/// Their `replicas` are copies of data.
const KINDS_WITHOUT_PODS: [&str; 4] = ["KafkaTopic", "Stream", "Topic", "Volume"];

const COUNT_KEYS: [&str; 9] = [
    "replicas",
    "replicaCount",
    "minReplicas",
    "maxReplicas",
    "instances",
    "numberOfInstances",
    "members",
    "size",
    "count",
];

pub fn is_known_to_run_none(group: &str, kind: &str) -> bool {
    let is_in = |known: &&str| {
        group
            .strip_suffix(known)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    };
    DESCRIBING_KINDS.iter().any(|ending| kind.ends_with(ending))
        || KINDS_WITHOUT_PODS.contains(&kind)
        || GROUPS_WITHOUT_PODS.iter().any(is_in)
}

/// A count, an image, sizes or a template, anywhere in what it asks for.
pub fn has_signs(object: Node) -> bool {
    let is_request = |key: &str| !matches!(key, "metadata" | "status");
    object
        .entries()
        .any(|(key, value)| is_request(key) && holds_sign(key, value, 0))
}

fn holds_sign(key: &str, value: Node, depth: usize) -> bool {
    is_sign(key, value, depth)
        || value.items().any(|item| holds_sign("", item, depth))
        || value
            .entries()
            .any(|(key, inner)| holds_sign(key, inner, depth + 1))
}

fn is_sign(key: &str, value: Node, depth: usize) -> bool {
    let is_amount = |text: &str| {
        text.starts_with(|first: char| first.is_ascii_digit()) || text.starts_with('$')
    };
    match key {
        // Deeper down, these two count all sorts of things.
        "size" | "count" => depth <= 2 && value.int().is_some_and(|count| count > 0),
        _ if COUNT_KEYS.contains(&key) => value.text().is_some_and(is_amount),
        "image" | "imageName" | "dockerImage" => !value.is_null(),
        "containers" | "initContainers" => value.items().any(Node::is_map),
        "podTemplate" | "podTemplateSpec" | "podSpec" => value.is_map(),
        "storage" => value
            .text()
            .is_some_and(|text| text.parse::<Quantity>().is_ok()),
        _ => is_resource_name(key) && value.text().is_some_and(is_amount),
    }
}
