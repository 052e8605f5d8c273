//! Kinds of resource, told by their names as in k8s.io/kubernetes/pkg/apis/core/helper.

/// The objects that a quota can count without the `count/` prefix.
pub const COUNTED_OBJECTS: [&str; 9] = [
    "pods",
    "resourcequotas",
    "services",
    "replicationcontrollers",
    "secrets",
    "configmaps",
    "persistentvolumeclaims",
    "services.nodeports",
    "services.loadbalancers",
];

pub fn is_huge_pages(name: &str) -> bool {
    name.starts_with("hugepages-")
}

pub fn is_pod_level_resource(name: &str) -> bool {
    matches!(name, "cpu" | "memory") || is_huge_pages(name)
}

pub fn is_container_resource(name: &str) -> bool {
    is_pod_level_resource(name) || name == "ephemeral-storage"
}

pub fn is_native(name: &str) -> bool {
    !name.contains('/') || name.contains("kubernetes.io/")
}

/// Its request may be lower than its limit.
pub fn may_overcommit(name: &str) -> bool {
    is_native(name) && !is_huge_pages(name)
}

/// A vendor's resource, such as `nvidia.com/gpu`.
pub fn is_extended_resource(name: &str) -> bool {
    if is_native(name) || name.starts_with("requests.") {
        return false;
    }
    let Some((vendor, resource)) = name.split_once('/') else {
        return false;
    };
    let is_lowercase = !vendor.contains(|c: char| c.is_ascii_uppercase());
    is_lowercase && is_name_part(vendor, &['-', '.']) && is_name_part(resource, &['-', '.', '_'])
}

/// Letters and digits, with `marks` only between them.
fn is_name_part(text: &str, marks: &[char]) -> bool {
    !text.is_empty()
        && text.trim_matches(marks) == text
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || marks.contains(&c))
}

/// A name without a `/` that a quota may have.
pub fn is_standard_quota_key(name: &str) -> bool {
    let is_compute = match name.split_once('.') {
        Some(("requests", resource)) => is_container_resource(resource) || resource == "storage",
        Some(("limits", resource)) => matches!(resource, "cpu" | "memory" | "ephemeral-storage"),
        _ => is_container_resource(name),
    };
    is_compute || COUNTED_OBJECTS.contains(&name)
}
