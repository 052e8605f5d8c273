//! The order of the output, which is the order in which a quota meets the objects.

use super::fields::field;
use super::resource::Resource;
use crate::engine::render::data::Data;

const FIRST: [&str; 22] = [
    "Namespace",
    "ResourceQuota",
    "StorageClass",
    "CustomResourceDefinition",
    "ServiceAccount",
    "PodSecurityPolicy",
    "Role",
    "ClusterRole",
    "RoleBinding",
    "ClusterRoleBinding",
    "ConfigMap",
    "Secret",
    "Endpoints",
    "Service",
    "LimitRange",
    "PriorityClass",
    "PersistentVolume",
    "PersistentVolumeClaim",
    "Deployment",
    "StatefulSet",
    "CronJob",
    "PodDisruptionBudget",
];
const LAST: [&str; 2] = [
    "MutatingWebhookConfiguration",
    "ValidatingWebhookConfiguration",
];

/// `options` are the `sortOptions`.
pub fn sort(resources: &mut [Resource], options: &Data) {
    if field(options, "order").str() == Some("fifo") {
        return;
    }
    let custom = field(options, "legacySortOptions");
    let kinds = |key| {
        field(custom, key)
            .items()
            .iter()
            .filter_map(Data::str)
            .collect()
    };
    let (first, last): (Vec<&str>, Vec<&str>) = if custom.is_null() {
        (FIRST.to_vec(), LAST.to_vec())
    } else {
        (kinds("orderFirst"), kinds("orderLast"))
    };
    resources.sort_by_cached_key(|resource| {
        let id = resource.id();
        let position = |kinds: &[&str]| kinds.iter().position(|kind| *kind == id.gvk.kind);
        let rank = (position(&last), position(&first).unwrap_or(first.len()));
        // A part that is missing sorts last.
        let or_last = |part: &str| if part.is_empty() { "~" } else { part }.to_owned();
        let gvk = [id.gvk.group, id.gvk.version, id.gvk.kind]
            .map(or_last)
            .join("_");
        let name = [resource.written_namespace(), id.name]
            .map(or_last)
            .join("|");
        (rank, gvk, name)
    });
}
