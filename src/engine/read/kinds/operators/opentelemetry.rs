//! An OpenTelemetry collector in sidecar mode, which runs in the pods that ask for it.

use std::rc::Rc;

use crate::engine::model::{Body, InjectedContainer, Injector, Role};
use crate::engine::read::fields::Decoder;
use crate::engine::read::kinds::defined::lookup::keep_in_link;
use crate::engine::read::kinds::defined::workload_kind::sizes;
use crate::engine::read::syntax::Node;

pub fn is_sidecar(d: &Decoder, spec: Node) -> bool {
    d.meta.group == "opentelemetry.io"
        && d.meta.kind == "OpenTelemetryCollector"
        && spec.get("mode").text() == Some("sidecar")
}

pub fn sidecar<'a>(d: &mut Decoder<'a>, spec: Node<'a>) -> Body {
    let mut container = |name: &str, role: Role, holder: Node<'a>| InjectedContainer {
        name: name.to_owned(),
        role,
        resources: sizes(d, holder.get("resources")),
        ..InjectedContainer::default()
    };
    let mut containers = Vec::new();
    for init in spec.get("initContainers").items() {
        let name = keep_in_link(init.get("name")).unwrap_or_default();
        containers.push(container(name, Role::Init, init));
    }
    containers.push(container("otc-container", Role::Sidecar, spec));
    Body::Injector(Rc::new(Injector {
        webhook: "OpenTelemetry Operator 0.158".to_owned(),
        is_collector: true,
        containers,
        ..Injector::default()
    }))
}
