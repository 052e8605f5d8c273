//! The webhooks that add containers to a pod: the meshes, and those that an `Injector` describes.

use std::rc::Rc;

use super::mesh::{self, Request};
use super::resources::{Pod, PodContainer, Resources};
use crate::engine::model::{
    Body, COLLECTOR_ANNOTATION, InjectedContainer, Injector, KubeVersion, Labels, Meta, Object,
    PodTemplate, Role, Wanted,
};
use crate::engine::quantity::Quantity;
use crate::engine::read::built_in_injectors;

#[derive(Default)]
pub struct Webhooks {
    /// The input's injectors, each with the name of its namespace.
    pub injectors: Vec<(String, Rc<Object>)>,
    pub version: KubeVersion,
}

impl Webhooks {
    /// False if no webhook changes the pod.
    pub fn inject(&self, pod: &mut Pod, request: &Request) -> bool {
        if !self.is_replaced("istio") {
            mesh::inject_istio(pod, request, self.version);
        }
        if !self.is_replaced("linkerd") {
            mesh::inject_linkerd(pod, request);
        }
        for (name, injector) in built_in_injectors(&request.template.mesh) {
            if !self.is_replaced(name) && selects(&injector, request) {
                add_containers(pod, &injector, request);
            }
        }
        let collector = self.collector_for(request);
        for (_, object) in &self.injectors {
            let Body::Injector(injector) = &object.body else {
                continue;
            };
            let is_selected = if injector.is_collector {
                collector.is_some_and(|own| Rc::ptr_eq(own, object))
            } else {
                selects(injector, request)
            };
            if is_selected {
                add_containers(pod, injector, request);
            }
        }
        pod.containers.iter().any(|own| own.added_by.is_some())
    }

    /// The pod asks by `true`, a name, or a namespace and a name. Of several, it gets none.
    fn collector_for(&self, request: &Request) -> Option<&Rc<Object>> {
        let wanted = asked_for(COLLECTOR_ANNOTATION, request.template, request.namespace)?;
        let (home, name) = wanted
            .split_once('/')
            .unwrap_or((request.namespace_name, wanted));
        let mut candidates = self.injectors.iter().filter(|(namespace, object)| {
            matches!(&object.body, Body::Injector(own) if own.is_collector)
                && namespace == home
                && (wanted.eq_ignore_ascii_case("true") || name == object.meta.name)
        });
        let (_, first) = candidates.next()?;
        candidates.next().is_none().then_some(first)
    }

    /// An `Injector` in the input takes the place of the built-in one with its name.
    fn is_replaced(&self, name: &str) -> bool {
        let mut metas = self.injectors.iter().map(|(_, object)| &object.meta);
        metas.any(|meta| meta.kind == "Injector" && meta.name == name)
    }
}

fn selects(injector: &Injector, request: &Request) -> bool {
    let has_all = |wanted: &[Wanted], labels: &Labels| wanted.iter().all(|own| own.is_in(labels));
    let is_among = |names: &[String]| names.iter().any(|name| name == request.namespace_name);
    has_all(&injector.labels, &request.template.labels)
        && has_all(&injector.annotations, &request.template.mesh)
        && has_all(&injector.namespace_labels, &request.namespace.labels)
        && (injector.namespaces.is_empty() || is_among(&injector.namespaces))
        && !is_among(&injector.except_namespaces)
}

/// The value of one of OpenTelemetry's annotations, from the pod or its namespace, unless it is off.
pub fn asked_for<'a>(key: &str, template: &'a PodTemplate, namespace: &'a Meta) -> Option<&'a str> {
    let is_on = |value: &&str| !value.is_empty() && !value.eq_ignore_ascii_case("false");
    let inherited = namespace.mesh.get(key).filter(is_on);
    match template.mesh.get(key) {
        None | Some("") => inherited,
        Some(own) if own.eq_ignore_ascii_case("true") => inherited.or(Some(own)),
        own => own.filter(is_on),
    }
}

fn add_containers(pod: &mut Pod, injector: &Injector, request: &Request) {
    let annotations = &request.template.mesh;
    for container in &injector.containers {
        let is_there = pod.containers.iter().any(|own| own.name == container.name);
        if is_there || container.unless.iter().any(|own| own.is_in(annotations)) {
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
                // One size that Dapr cannot read makes it drop them all.
                Err(_) if key.starts_with("dapr.io/") => {
                    return resources(container, &Labels::default());
                }
                Err(_) => {}
            },
            None => {}
        }
    }
    sizes
}
