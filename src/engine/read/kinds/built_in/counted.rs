//! Built-in kinds that podfit does not read. The namespaced ones still count towards a quota.

#[rustfmt::skip]
const NAMESPACED: &[&str] = &[
    "ConfigMap", "Secret", "ServiceAccount", "Role", "RoleBinding", "NetworkPolicy", "Ingress",
    "Endpoints", "EndpointSlice", "Event", "Lease", "PodTemplate", "ControllerRevision", "ResourceClaim",
    "ResourceClaimTemplate", "CSIStorageCapacity",
];

/// The groups that end in `.k8s.io` and are served by Kubernetes itself.
#[rustfmt::skip]
const GROUPS: &[&str] = &[
    "admissionregistration", "apiextensions", "apiregistration", "certificates", "coordination", "discovery", "events",
    "flowcontrol.apiserver", "networking", "rbac.authorization", "resource", "storage",
];

pub fn is_built_in(group: &str, kind: &str) -> bool {
    match group.strip_suffix(".k8s.io") {
        Some(group) => GROUPS.contains(&group),
        None => !group.contains('.') && (is_namespaced(kind) || kind == "PodSecurityPolicy"),
    }
}

pub fn is_namespaced(kind: &str) -> bool {
    NAMESPACED.contains(&kind)
}
