//! The webhooks that add containers to a pod: the meshes, and those that an `Injector` describes.

use std::rc::Rc;

use super::mesh::{self, Request};
use super::opentelemetry;
use super::resources::{Pod, PodContainer, Resources};
use crate::engine::model::{
    Body, InjectedContainer, Injector, KubeVersion, Labels, Meta, Object, Role, UNKNOWN_WEBHOOKS,
    Unsized, Wanted,
};
use crate::engine::quantity::Quantity;
use crate::engine::read::built_in_injectors;

#[derive(Default)]
pub struct Webhooks {
    /// The input's injectors, each with the name of its namespace.
    pub injectors: Vec<(String, Rc<Object>)>,
    pub version: KubeVersion,
    pub oldest_kubelet: KubeVersion,
}

impl Webhooks {
    /// False if no webhook changes the pod.
    pub fn inject(&self, pod: &mut Pod, request: &Request) -> bool {
        if !self.is_replaced("istio") {
            mesh::inject_istio(pod, request, self.oldest_kubelet);
        }
        if !self.is_replaced("linkerd") {
            mesh::inject_linkerd(pod, request);
        }
        for (name, injector) in built_in_injectors(&request.template.mesh) {
            if !self.is_replaced(name) && selects(&injector, request) {
                add_containers(pod, &injector, None, request);
            }
        }
        for (_, meta, injector) in self.in_input() {
            if meta.kind == "Injector" && selects(injector, request) {
                add_containers(pod, injector, None, request);
            }
        }
        opentelemetry::inject(pod, request, self);
        let mut unknown = UNKNOWN_WEBHOOKS.into_iter();
        if let Some(key) = unknown.find(|key| asks(key, request) && !self.describes(key, request)) {
            pod.unknown_injection = Some(Unsized::Webhook(key));
        }
        pod.containers.iter().any(|own| own.added_by.is_some())
    }

    /// Each with the name of its namespace.
    pub(super) fn in_input(&self) -> impl Iterator<Item = (&str, &Meta, &Injector)> {
        self.injectors
            .iter()
            .filter_map(|(namespace, object)| match &object.body {
                Body::Injector(injector) => Some((&**namespace, &object.meta, &**injector)),
                _ => None,
            })
    }

    /// Whether an `Injector` in the input says what this label or annotation brings this pod.
    pub(super) fn describes(&self, key: &str, request: &Request) -> bool {
        self.in_input()
            .any(|(_, _, injector)| injector.tests(key) && selects(injector, request))
    }

    /// An `Injector` in the input takes the place of the built-in one with its name.
    fn is_replaced(&self, name: &str) -> bool {
        self.in_input()
            .any(|(_, meta, _)| meta.kind == "Injector" && meta.name == name)
    }
}

fn selects(injector: &Injector, request: &Request) -> bool {
    let has_all = |wanted: &[Wanted], labels: &Labels| wanted.iter().all(|own| own.is_in(labels));
    let is_among = |names: &[String]| names.iter().any(|name| name == request.namespace_name);
    has_all(&injector.labels, &request.template.labels)
        && has_all(&injector.annotations, &request.template.mesh)
        && injector
            .namespace_labels
            .iter()
            .all(|own| match own.key.as_str() {
                // The server gives it to every namespace.
                "kubernetes.io/metadata.name" => own.allows(request.namespace_name),
                _ => own.is_in(&request.namespace.labels),
            })
        && (injector.namespaces.is_empty() || is_among(&injector.namespaces))
        && !is_among(&injector.except_namespaces)
}

fn asks(key: &str, request: &Request) -> bool {
    let own = request.template.labels.get(key);
    let own = own.or(request.template.mesh.get(key));
    let value = own.or(request.namespace.labels.get(key));
    matches!(value, Some("true" | "True" | "enabled"))
}

/// Adds those that are asked for by this annotation, or by none.
pub(super) fn add_containers(
    pod: &mut Pod,
    injector: &Injector,
    asked_by: Option<&str>,
    request: &Request,
) {
    let annotations = &request.template.mesh;
    for container in &injector.containers {
        if pod.has_container(&container.name)
            || container.asked_by.as_deref() != asked_by
            || container.unless.iter().any(|own| own.is_in(annotations))
        {
            continue;
        }
        let index = match container.role {
            Role::Regular => pod.containers.len(),
            Role::Init | Role::Sidecar => pod.init_container_count(),
        };
        let added = PodContainer {
            name: container.name.clone(),
            role: container.role,
            resources: resources(container, annotations),
            added_by: Some(injector.webhook.clone()),
            ..PodContainer::default()
        };
        pod.containers.insert(index, added);
    }
}

/// An annotation that is empty takes the amount away.
fn resources(container: &InjectedContainer, annotations: &Labels) -> Resources {
    let mut sizes = Resources {
        requests: container.resources.requests.clone(),
        limits: container.resources.limits.clone(),
    };
    for (side, resource, key) in &container.overrides {
        let amounts = sizes.side_mut(*side);
        match annotations.get(key) {
            Some("") => amounts.retain(|name, _| name != resource),
            Some(text) => match text.parse::<Quantity>() {
                Ok(amount) => amounts.set(resource.clone(), amount.stored()),
                Err(_) if container.overrides_all_or_none => {
                    return resources(container, &Labels::default());
                }
                Err(_) => {}
            },
            None => {}
        }
    }
    sizes
}
