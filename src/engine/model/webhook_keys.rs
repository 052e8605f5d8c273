//! The annotations by which a pod asks a webhook for containers.

pub const COLLECTOR_ANNOTATION: &str = "sidecar.opentelemetry.io/inject";

/// How those of OpenTelemetry's auto-instrumentation start.
pub const INSTRUMENTATION_PREFIX: &str = "instrumentation.opentelemetry.io/";

/// Each asks for containers that podfit has no sizes for. Kuma's is a label.
pub const UNKNOWN_WEBHOOKS: [&str; 5] = [
    "azure.workload.identity/inject-proxy-sidecar",
    "consul.hashicorp.com/connect-inject",
    "dapr.io/inject-pluggable-components",
    "gke-gcsfuse/volumes",
    "kuma.io/sidecar-injection",
];

/// What a pod asks for, and podfit has no sizes for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unsized {
    /// The OpenTelemetry object is not in the input.
    Collector,
    Instrumentation,
    /// One of [`UNKNOWN_WEBHOOKS`].
    Webhook(&'static str),
}

const WHOLE_KEYS: [&str; 8] = [
    "config.linkerd.io/enable-debug-sidecar",
    "dapr.io/enable-native-sidecar",
    "dapr.io/enabled",
    "inject.istio.io/templates",
    "linkerd.io/inject",
    "sidecar.istio.io/status",
    "vault.hashicorp.com/agent-inject",
    COLLECTOR_ANNOTATION,
];

/// Whether it decides if a pod gets a built-in webhook's containers, or how large those are.
pub fn is_mesh_annotation(key: &str) -> bool {
    let starts = |name: Option<&str>, starts: &[&str]| {
        name.is_some_and(|name| starts.iter().any(|start| name.starts_with(start)))
    };
    let istio = key.strip_prefix("sidecar.istio.io/");
    let linkerd = key.split_once(".linkerd.io/proxy-").map(|(_, name)| name);
    let vault = key.strip_prefix("vault.hashicorp.com/agent-");
    let dapr = key.strip_prefix("dapr.io/sidecar-");
    let instrumentation = key.strip_prefix(INSTRUMENTATION_PREFIX);
    starts(
        istio,
        &[
            "inject",
            "interceptionMode",
            "nativeSidecar",
            "proxyCPU",
            "proxyMemory",
        ],
    ) || starts(
        linkerd,
        &[
            "cpu-",
            "memory-",
            "ephemeral-storage-",
            "enable-native-sidecar",
        ],
    ) || starts(vault, &["requests-", "limits-", "pre-populate"])
        || starts(dapr, &["cpu-", "memory-"])
        || starts(instrumentation, &["inject-"])
        || instrumentation.is_some_and(|name| name.ends_with("container-names"))
        || WHOLE_KEYS.contains(&key)
        || UNKNOWN_WEBHOOKS.contains(&key)
}
