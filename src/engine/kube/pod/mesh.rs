//! The proxies that Istio's and Linkerd's webhooks add to a pod, at their default settings.

use super::resources::{Pod, PodContainer, Resources};
use crate::engine::model::{KubeVersion, Labels, Meta, PodTemplate, Role, Side};
use crate::engine::quantity::{Amounts, Quantity};

const ISTIO_PROXY: &str = "istio-proxy";
const LINKERD_PROXY: &str = "linkerd-proxy";

const ISTIO_INJECT: &str = "sidecar.istio.io/inject";
const ISTIO_REVISION: &str = "istio.io/rev";
const LINKERD_INJECT: &str = "linkerd.io/inject";
const NEVER_IN_LINKERD: [&str; 2] = ["kube-system", "cert-manager"];
const NEVER_IN_ISTIO: [&str; 4] = [
    "kube-system",
    "kube-public",
    "kube-node-lease",
    "local-path-storage",
];

/// A pod as a webhook sees it.
pub struct Request<'a> {
    pub template: &'a PodTemplate,
    pub namespace_name: &'a str,
    /// Empty if the input has no Namespace object.
    pub namespace: &'a Meta,
}

pub fn inject_istio(pod: &mut Pod, request: &Request, version: KubeVersion) {
    let Request {
        template,
        namespace_name,
        namespace,
    } = *request;
    // A gateway's template adds no container and no amounts.
    let is_gateway = template.mesh.get("inject.istio.io/templates") == Some("gateway");
    let is_injected = pod.containers.iter().any(|own| {
        let is_native_proxy = own.name == ISTIO_PROXY && own.role != Role::Regular;
        is_native_proxy || matches!(own.name.as_str(), "istio-init" | "istio-validation")
    });
    if template.scheduling.host_network
        || is_gateway
        || is_injected
        || NEVER_IN_ISTIO.contains(&namespace_name)
        || !istio_injects(template, &namespace.labels)
    {
        return;
    }
    let resources = istio_resources(&template.mesh);
    // The pod's own `istio-proxy`, usually with `image: auto`, is laid over Istio's.
    if let Some(own) = pod
        .containers
        .iter_mut()
        .find(|own| own.name == ISTIO_PROXY)
    {
        for side in Side::BOTH {
            for (resource, amount) in resources.side(side).iter() {
                if !own.resources.side(side).has(resource) {
                    own.resources.side_mut(side).set(resource.clone(), amount);
                }
            }
        }
        own.added_by = Some("Istio".to_owned());
    }
    let is_native = match template.mesh.get("sidecar.istio.io/nativeSidecar") {
        Some(choice) => choice != "false",
        None => version.istio_uses_native_sidecars(),
    };
    add(
        pod,
        "Istio",
        ["istio-init", ISTIO_PROXY],
        resources,
        is_native,
    );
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
pub fn inject_linkerd(pod: &mut Pod, request: &Request) {
    let Request {
        template,
        namespace_name,
        namespace,
    } = *request;
    if template.scheduling.host_network
        || NEVER_IN_LINKERD.contains(&namespace_name)
        || namespace.labels.get("config.linkerd.io/admission-webhooks") == Some("disabled")
        || pod.containers.iter().any(|own| own.name == LINKERD_PROXY)
    {
        return;
    }
    let annotation = |key: &str| template.mesh.get(key).or(namespace.mesh.get(key));
    if !matches!(annotation(LINKERD_INJECT), Some("enabled" | "ingress")) {
        return;
    }
    let native_sidecar = ["config", "config.beta", "config.alpha"]
        .iter()
        .find_map(|prefix| annotation(&format!("{prefix}.linkerd.io/proxy-enable-native-sidecar")));
    let setting = |name: &str| annotation(&format!("config.linkerd.io/proxy-{name}"));
    let mut resources = Resources {
        requests: amounts(setting("cpu-request"), setting("memory-request")),
        limits: amounts(setting("cpu-limit"), setting("memory-limit")),
    };
    for (side, name) in [(Side::Requests, "request"), (Side::Limits, "limit")] {
        let text = setting(&format!("ephemeral-storage-{name}"));
        if let Some(Ok(amount)) = text.map(str::parse::<Quantity>) {
            resources
                .side_mut(side)
                .set("ephemeral-storage", amount.stored());
        }
    }
    add(
        pod,
        "Linkerd",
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
fn add(pod: &mut Pod, mesh: &str, [init, proxy]: [&str; 2], resources: Resources, is_native: bool) {
    let has_proxy = pod.containers.iter().any(|own| own.name == proxy);
    let container = |name: &str, role| PodContainer {
        name: name.to_owned(),
        role,
        resources: resources.clone(),
        added_by: Some(mesh.to_owned()),
        ..PodContainer::default()
    };
    if is_native && !has_proxy {
        pod.containers.insert(0, container(proxy, Role::Sidecar));
        pod.containers.insert(0, container(init, Role::Init));
    } else {
        let inits = pod.init_container_count();
        pod.containers.insert(inits, container(init, Role::Init));
        if !has_proxy {
            pod.containers.push(container(proxy, Role::Regular));
        }
    }
}
