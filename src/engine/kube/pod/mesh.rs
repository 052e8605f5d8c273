//! The proxies that Istio's and Linkerd's webhooks add to a pod, at their default settings.

use super::resources::{Pod, PodContainer, Resources};
use crate::engine::model::{Labels, Meta, PodTemplate, Role};
use crate::engine::quantity::{Amounts, Quantity};

pub const ISTIO_PROXY: &str = "istio-proxy";
pub const LINKERD_PROXY: &str = "linkerd-proxy";

const ISTIO_INJECT: &str = "sidecar.istio.io/inject";
const ISTIO_REVISION: &str = "istio.io/rev";
const LINKERD_INJECT: &str = "linkerd.io/inject";
const NEVER_IN_ISTIO: [&str; 4] = [
    "kube-system",
    "kube-public",
    "kube-node-lease",
    "local-path-storage",
];

/// False if no webhook changes the pod. `namespace` is the Namespace object's, if there is one.
pub fn inject(
    pod: &mut Pod,
    template: &PodTemplate,
    namespace_name: &str,
    namespace: Option<&Meta>,
) -> bool {
    if template.scheduling.host_network {
        return false;
    }
    let unlabelled = Meta::default();
    let namespace = namespace.unwrap_or(&unlabelled);
    let containers_before = pod.containers.len();
    if istio_injects(template, &namespace.labels) && !NEVER_IN_ISTIO.contains(&namespace_name) {
        let is_native = template.mesh.get("sidecar.istio.io/nativeSidecar") != Some("false");
        add(
            pod,
            ["istio-init", ISTIO_PROXY],
            istio_resources(&template.mesh),
            is_native,
        );
    }
    inject_linkerd(pod, template, namespace);
    pod.containers.len() > containers_before
}

fn istio_injects(template: &PodTemplate, namespace: &Labels) -> bool {
    let labels = &template.labels;
    let is_selected = match namespace.get("istio-injection") {
        Some(value) => value == "enabled",
        None => {
            namespace.get(ISTIO_REVISION).is_some()
                || labels.get(ISTIO_REVISION).is_some()
                || labels.get(ISTIO_INJECT) == Some("true")
        }
    };
    let opts_out = labels.get(ISTIO_INJECT).or(template.mesh.get(ISTIO_INJECT)) == Some("false");
    is_selected && !opts_out
}

/// Any one of the four annotations drops all four defaults.
fn istio_resources(annotations: &Labels) -> Resources {
    let setting = |name: &str| annotations.get(&format!("sidecar.istio.io/{name}"));
    let requests = amounts(setting("proxyCPU"), setting("proxyMemory"));
    let limits = amounts(setting("proxyCPULimit"), setting("proxyMemoryLimit"));
    if !requests.is_empty() || !limits.is_empty() {
        return Resources { requests, limits };
    }
    Resources {
        requests: amounts(Some("100m"), Some("128Mi")),
        limits: amounts(Some("2"), Some("1Gi")),
    }
}

/// Linkerd's settings are the pod's annotations, or else its namespace's.
fn inject_linkerd(pod: &mut Pod, template: &PodTemplate, namespace: &Meta) {
    let annotation = |key: &str| template.mesh.get(key).or(namespace.mesh.get(key));
    if !matches!(annotation(LINKERD_INJECT), Some("enabled" | "ingress")) {
        return;
    }
    let native_sidecar = ["config", "config.beta", "config.alpha"]
        .iter()
        .find_map(|prefix| annotation(&format!("{prefix}.linkerd.io/proxy-enable-native-sidecar")));
    let setting = |name: &str| annotation(&format!("config.linkerd.io/proxy-{name}"));
    let resources = Resources {
        requests: amounts(setting("cpu-request"), setting("memory-request")),
        limits: amounts(setting("cpu-limit"), setting("memory-limit")),
    };
    add(
        pod,
        ["linkerd-init", LINKERD_PROXY],
        resources,
        native_sidecar != Some("false"),
    );
}

fn amounts(cpu: Option<&str>, memory: Option<&str>) -> Amounts {
    let mut amounts = Amounts::default();
    for (resource, text) in [("cpu", cpu), ("memory", memory)] {
        if let Some(Ok(amount)) = text.map(str::parse::<Quantity>) {
            amounts.set(resource, amount.stored());
        }
    }
    amounts
}

/// A native proxy starts before the pod's own init containers. Otherwise the mesh's init
/// container runs after them.
fn add(pod: &mut Pod, [init, proxy]: [&str; 2], resources: Resources, is_native: bool) {
    if pod.containers.iter().any(|own| own.name == proxy) {
        return;
    }
    let container = |name: &str, role| PodContainer {
        name: name.to_owned(),
        role,
        resources: resources.clone(),
        ..PodContainer::default()
    };
    if is_native {
        pod.containers.insert(0, container(proxy, Role::Sidecar));
        pod.containers.insert(0, container(init, Role::Init));
    } else {
        let inits = pod.init_container_count();
        pod.containers.insert(inits, container(init, Role::Init));
        pod.containers.push(container(proxy, Role::Regular));
    }
}
