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

/// Whether it decides if a pod gets a built-in webhook's containers, or how large those are.
pub fn is_mesh_annotation(key: &str) -> bool {
    let istio = key.strip_prefix("sidecar.istio.io/").is_some_and(|name| {
        [
            "inject",
            "interceptionMode",
            "nativeSidecar",
            "proxyCPU",
            "proxyMemory",
        ]
        .iter()
        .any(|start| name.starts_with(start))
    });
    let linkerd = key
        .split_once(".linkerd.io/proxy-")
        .is_some_and(|(_, name)| {
            [
                "cpu-",
                "memory-",
                "ephemeral-storage-",
                "enable-native-sidecar",
            ]
            .iter()
            .any(|start| name.starts_with(start))
        });
    let vault = key
        .strip_prefix("vault.hashicorp.com/agent-")
        .is_some_and(|name| {
            name == "inject"
                || ["requests-", "limits-", "pre-populate"]
                    .iter()
                    .any(|start| name.starts_with(start))
        });
    let dapr = key.strip_prefix("dapr.io/").is_some_and(|name| {
        name == "enabled" || name.starts_with("sidecar-cpu-") || name.starts_with("sidecar-memory-")
    });
    let instrumentation = key
        .strip_prefix(INSTRUMENTATION_PREFIX)
        .is_some_and(|name| name.starts_with("inject-") || name.ends_with("container-names"));
    let whole_keys = [
        "linkerd.io/inject",
        "config.linkerd.io/enable-debug-sidecar",
        "dapr.io/enable-native-sidecar",
        "inject.istio.io/templates",
        "sidecar.istio.io/status",
        COLLECTOR_ANNOTATION,
    ];
    istio
        || linkerd
        || vault
        || dapr
        || whole_keys.contains(&key)
        || instrumentation
        || UNKNOWN_WEBHOOKS.contains(&key)
}
