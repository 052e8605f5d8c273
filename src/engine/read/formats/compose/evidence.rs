//! Whether a document is Compose. Other tools have `services`, `build` and `restart` too.

use crate::engine::read::syntax::Node;

#[rustfmt::skip]
const FILE_KEYS: [&str; 9] = [
    "services", "include", "version", "name", "networks", "volumes", "secrets", "configs", "models",
];

/// No other format sizes a container with these.
const SIZE_KEYS: [&str; 4] = ["mem_limit", "mem_reservation", "cpu_shares", "cpu_quota"];

/// Beside an `image` or a `build`, these are Compose's.
const RUN_KEYS: [&str; 5] = [
    "cpus",
    "container_name",
    "depends_on",
    "env_file",
    "extends",
];

/// What an override file may hold alone. They tell only in a file that has Compose's layout.
#[rustfmt::skip]
const COMMON_KEYS: [&str; 16] = [
    "image", "build", "restart", "ports", "environment", "volumes", "command", "entrypoint",
    "deploy", "scale", "gpus", "profiles", "networks", "labels", "healthcheck", "logging",
];

/// A whole file, with `services` or `include`.
pub fn is_file(root: Node) -> bool {
    let services = || root.get("services").entries().map(|(_, service)| service);
    if is_chart_component(root) || services().any(is_chart_component) {
        return false;
    }
    if services().any(is_service) {
        return true;
    }
    let is_included_file = |item: Node| item.is_string() || item.get("path").exists();
    let has_service_key =
        |service: Node| has_any(service, &COMMON_KEYS) || has_any(service, &RUN_KEYS);
    has_only_file_keys(root)
        && (services().any(has_service_key) || root.get("include").items().any(is_included_file))
}

/// One service's keys, or services with no `services:` above them.
pub fn is_piece(root: Node) -> bool {
    let values = || root.entries().map(|(_, value)| value);
    if is_chart_component(root) {
        return false;
    }
    is_service(root) || (values().any(is_service) && !values().any(is_chart_component))
}

pub fn has_only_file_keys(root: Node) -> bool {
    let is_known = |key: &str| FILE_KEYS.contains(&key) || key.starts_with("x-");
    root.is_map() && root.entries().all(|(key, _)| is_known(key))
}

pub fn is_service(node: Node) -> bool {
    let deployed = node.at(&["deploy", "resources"]);
    let runs_image = node.get("image").is_string() || node.get("build").exists();
    let is_cpus_alone = node.get("cpus").exists() && node.entries().len() == 1;
    has_any(node, &SIZE_KEYS)
        || (deployed.exists() && !deployed.get("requests").exists())
        || is_resources(node.get("resources"))
        || is_resources(node)
        || (runs_image && has_any(node, &RUN_KEYS))
        || is_cpus_alone
}

/// What stands under `deploy.resources`, in words that Kubernetes does not have.
pub fn is_resources(node: Node) -> bool {
    let reserved = node.get("reservations");
    has_any(reserved, &["cpus", "memory", "devices"]) || node.at(&["limits", "cpus"]).exists()
}

/// Helm's values have these, and Compose refuses them.
fn is_chart_component(node: Node) -> bool {
    let resources = node.get("resources");
    node.get("replicaCount").exists()
        || node.at(&["image", "repository"]).exists()
        || (resources.exists() && !is_resources(resources))
}

fn has_any(node: Node, keys: &[&str]) -> bool {
    keys.iter().any(|key| node.get(key).exists())
}
