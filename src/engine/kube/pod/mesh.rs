//! The proxies that Istio's and Linkerd's webhooks add to a pod, at their default settings.

use super::resources::{Pod, PodContainer, Resources};
use crate::engine::model::{KubeVersion, Labels, Meta, PodTemplate, Role, Side};
use crate::engine::quantity::{Amounts, Quantity};

/// The releases whose defaults are assumed.
const ISTIO: &str = "Istio 1.30";
const LINKERD: &str = "Linkerd edge-26.8";

const ISTIO_PROXY: &str = "istio-proxy";
const LINKERD_PROXY: &str = "linkerd-proxy";

const ISTIO_INJECT: &str = "sidecar.istio.io/inject";
const ISTIO_NATIVE: &str = "sidecar.istio.io/nativeSidecar";
const ISTIO_REVISION: &str = "istio.io/rev";
const LINKERD_INJECT: &str = "linkerd.io/inject";
/// A pod with a container of one of these names is in a mesh already.
const MESH_CONTAINERS: [&str; 4] = [LINKERD_PROXY, "linkerd-init", ISTIO_PROXY, "istio-init"];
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

pub fn inject_istio(pod: &mut Pod, request: &Request, oldest_kubelet: KubeVersion) {
    let Request {
        template,
        namespace_name,
        namespace,
    } = *request;
    let templates = template.mesh.get("inject.istio.io/templates");
    let uses = |name: &str| {
        let mut names = templates.unwrap_or("sidecar").split(',');
        names.any(|own| own.trim() == name)
    };
    let is_injected = template.mesh.get("sidecar.istio.io/status").is_some()
        || pod.has_container("istio-validation");
    if template.scheduling.host_network
        || is_injected
        || NEVER_IN_ISTIO.contains(&namespace_name)
        || !istio_injects(template, &namespace.labels)
    {
        return;
    }
    if uses("grpc-simple") {
        let bootstrap = added(
            ISTIO,
            "grpc-bootstrap-init",
            Role::Init,
            &Resources::default(),
        );
        let bootstrap = overridden(pod, bootstrap);
        pod.containers.insert(0, bootstrap);
    }
    // The others, such as a gateway's, add no proxy and no amounts.
    if !uses("sidecar") && !uses("grpc-agent") {
        return;
    }
    let resources = istio_resources(&template.mesh);
    let proxy = overridden(pod, added(ISTIO, ISTIO_PROXY, Role::Regular, &resources));
    if !uses("sidecar") {
        return insert(pod, None, proxy, false);
    }
    let is_native = match template.mesh.get(ISTIO_NATIVE) {
        Some(choice) => choice != "false",
        None => oldest_kubelet.istio_uses_native_sidecars() || proxy.role == Role::Sidecar,
    };
    let init = match template.mesh.get("sidecar.istio.io/interceptionMode") {
        Some("NONE") => None,
        _ => Some(overridden(
            pod,
            added(ISTIO, "istio-init", Role::Init, &resources),
        )),
    };
    insert(pod, init, proxy, is_native);
}

/// Whether the pod would need less on a version where Istio's proxy is a regular container, and so
/// does not run beside the init containers.
pub fn native_proxy_matters(pod: &Pod, template: &PodTemplate) -> bool {
    let is_native_by_default = |own: &PodContainer| {
        let is_written_so = |index: usize| template.containers[index].role == Role::Sidecar;
        own.name == ISTIO_PROXY && own.added_by.is_some() && !own.written.is_some_and(is_written_so)
    };
    let Some(index) = pod.containers.iter().position(is_native_by_default) else {
        return false;
    };
    if template.mesh.get(ISTIO_NATIVE).is_some() {
        return false;
    }
    let mut older = pod.clone();
    older.containers[index].role = Role::Regular;
    older.with_overhead() != pod.effective
}

/// The pod's own container of that name, usually with `image: auto`, is taken out of the pod and
/// laid over Istio's.
fn overridden(pod: &mut Pod, istios: PodContainer) -> PodContainer {
    let Some(index) = pod
        .containers
        .iter()
        .position(|own| own.name == istios.name)
    else {
        return istios;
    };
    let mut own = pod.containers.remove(index);
    for side in Side::BOTH {
        for (resource, amount) in istios.resources.side(side).iter() {
            if !own.resources.side(side).has(resource) {
                own.resources.side_mut(side).set(resource.clone(), amount);
            }
        }
    }
    own.added_by = istios.added_by;
    own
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
    let requests = Amounts::cpu_and_memory(setting("proxyCPU"), setting("proxyMemory"));
    let limits = Amounts::cpu_and_memory(setting("proxyCPULimit"), setting("proxyMemoryLimit"));
    if !requests.is_empty() || !limits.is_empty() {
        return Resources { requests, limits };
    }
    Resources {
        requests: Amounts::cpu_and_memory(Some("100m"), Some("128Mi")),
        limits: Amounts::cpu_and_memory(Some("2"), Some("1Gi")),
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
        || [
            "linkerd.io/control-plane-component",
            "linkerd.io/cni-resource",
        ]
        .iter()
        .any(|key| template.labels.get(key).is_some())
        || pod
            .containers
            .iter()
            .any(|own| MESH_CONTAINERS.contains(&own.name.as_str()))
    {
        return;
    }
    let annotation = |key: &str| template.mesh.get(key).or(namespace.mesh.get(key));
    if !matches!(annotation(LINKERD_INJECT), Some("enabled" | "ingress")) {
        return;
    }
    // A namespace hands down neither the beta spelling nor the debug container.
    let native_sidecar = annotation("config.linkerd.io/proxy-enable-native-sidecar")
        .or(template
            .mesh
            .get("config.beta.linkerd.io/proxy-enable-native-sidecar"))
        .or(annotation(
            "config.alpha.linkerd.io/proxy-enable-native-sidecar",
        ));
    let is_native = !matches!(
        native_sidecar,
        Some("false" | "False" | "FALSE" | "f" | "F" | "0")
    );
    let setting = |name: &str| annotation(&format!("config.linkerd.io/proxy-{name}"));
    let mut resources = Resources {
        requests: Amounts::cpu_and_memory(setting("cpu-request"), setting("memory-request")),
        limits: Amounts::cpu_and_memory(setting("cpu-limit"), setting("memory-limit")),
    };
    for (side, name) in [(Side::Requests, "request"), (Side::Limits, "limit")] {
        let text = setting(&format!("ephemeral-storage-{name}"));
        if let Some(Ok(amount)) = text.map(str::parse::<Quantity>) {
            resources
                .side_mut(side)
                .set("ephemeral-storage", amount.stored());
        }
    }
    let init = added(LINKERD, "linkerd-init", Role::Init, &resources);
    let proxy = added(LINKERD, LINKERD_PROXY, Role::Regular, &resources);
    insert(pod, Some(init), proxy, is_native);
    let debug = template.mesh.get("config.linkerd.io/enable-debug-sidecar");
    if matches!(debug, Some("true" | "True" | "TRUE" | "t" | "T" | "1")) {
        let debug = added(
            LINKERD,
            "linkerd-debug",
            Role::Regular,
            &Resources::default(),
        );
        pod.containers.push(debug);
    }
}

fn added(mesh: &str, name: &str, role: Role, resources: &Resources) -> PodContainer {
    PodContainer {
        name: name.to_owned(),
        role,
        resources: resources.clone(),
        added_by: Some(mesh.to_owned()),
        ..PodContainer::default()
    }
}

/// A native proxy starts before the pod's own init containers. Otherwise the mesh's init
/// container runs after them.
fn insert(pod: &mut Pod, init: Option<PodContainer>, mut proxy: PodContainer, is_native: bool) {
    let init_index = if is_native {
        proxy.role = Role::Sidecar;
        pod.containers.insert(0, proxy);
        0
    } else {
        proxy.role = Role::Regular;
        pod.containers.push(proxy);
        pod.init_container_count()
    };
    if let Some(init) = init {
        pod.containers.insert(init_index, init);
    }
}
