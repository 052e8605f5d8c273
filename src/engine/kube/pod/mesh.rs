//! The proxies that Istio's and Linkerd's webhooks add to a pod, at each project's default settings.

use super::{Pod, PodContainer, Resources};
use crate::engine::kube::Namespace;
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

/// False if no webhook changes the pod.
pub fn inject(pod: &mut Pod, template: &PodTemplate, namespace: &Namespace) -> bool {
    if template.scheduling.host_network {
        return false;
    }
    let unknown = Meta::default();
    let around = namespace
        .object
        .as_ref()
        .map_or(&unknown, |object| &object.meta);
    let count = pod.containers.len();
    if istio_injects(template, &around.labels) && !NEVER_IN_ISTIO.contains(&namespace.name.as_str())
    {
        let is_native = template.mesh.get("sidecar.istio.io/nativeSidecar") != Some("false");
        add(
            pod,
            ["istio-init", ISTIO_PROXY],
            istio_resources(&template.mesh),
            is_native,
        );
    }
    // Linkerd's settings are the pod's annotations, or else its namespace's.
    let setting = |key: &str| template.mesh.get(key).or(around.mesh.get(key));
    if matches!(setting(LINKERD_INJECT), Some("enabled" | "ingress")) {
        let switches = ["", ".beta", ".alpha"]
            .map(|stage| format!("config{stage}.linkerd.io/proxy-enable-native-sidecar"));
        let is_native = switches.iter().find_map(|key| setting(key)) != Some("false");
        let side = |side| {
            amounts(|resource| setting(&format!("config.linkerd.io/proxy-{resource}-{side}")))
        };
        add(
            pod,
            ["linkerd-init", LINKERD_PROXY],
            Resources {
                requests: side("request"),
                limits: side("limit"),
            },
            is_native,
        );
    }
    pod.containers.len() > count
}

fn istio_injects(template: &PodTemplate, namespace: &Labels) -> bool {
    let labels = &template.labels;
    let is_chosen = match namespace.get("istio-injection") {
        Some(switch) => switch == "enabled",
        None => {
            [namespace, labels]
                .iter()
                .any(|own| own.get(ISTIO_REVISION).is_some())
                || labels.get(ISTIO_INJECT) == Some("true")
        }
    };
    is_chosen && labels.get(ISTIO_INJECT).or(template.mesh.get(ISTIO_INJECT)) != Some("false")
}

/// Any one of the four annotations drops all four defaults.
fn istio_resources(annotations: &Labels) -> Resources {
    let side = |ending| {
        let spelt = |resource| if resource == "cpu" { "CPU" } else { "Memory" };
        amounts(|resource| {
            annotations.get(&format!(
                "sidecar.istio.io/proxy{}{ending}",
                spelt(resource)
            ))
        })
    };
    let (requests, limits) = (side(""), side("Limit"));
    if !requests.is_empty() || !limits.is_empty() {
        return Resources { requests, limits };
    }
    let sizes = |millis, mebibytes| {
        [
            ("cpu", Quantity::from_millis(millis)),
            ("memory", Quantity::from_mebibytes(mebibytes)),
        ]
        .into_iter()
        .collect()
    };
    Resources {
        requests: sizes(100, 128),
        limits: sizes(2000, 1024),
    }
}

fn amounts<'a>(annotation: impl Fn(&'static str) -> Option<&'a str>) -> Amounts {
    let amount = |resource| {
        Some((
            resource,
            annotation(resource)?.parse::<Quantity>().ok()?.stored(),
        ))
    };
    ["cpu", "memory"].into_iter().filter_map(amount).collect()
}

/// A native proxy starts before the pod's own init containers. Otherwise the mesh's init container runs after them.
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
        let inits = pod
            .containers
            .iter()
            .filter(|own| own.role != Role::Regular)
            .count();
        pod.containers.insert(inits, container(init, Role::Init));
        pod.containers.push(container(proxy, Role::Regular));
    }
}
