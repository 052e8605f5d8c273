//! OpenTelemetry's kinds. A collector in sidecar mode runs in the pods that ask for it.

use std::rc::Rc;

use super::building::set_label;
use crate::engine::model::{Body, InjectedContainer, Injector, Role, Workload};
use crate::engine::read::fields::{Decoder, scheduling};
use crate::engine::read::kinds::defined::lookup::keep_in_link;
use crate::engine::read::kinds::defined::workload_kind::sizes;
use crate::engine::read::syntax::Node;

/// `set` is `collector` or `targetallocator` for a collector, and otherwise empty.
pub fn adjust<'a>(d: &mut Decoder<'a>, object: Node<'a>, set: &str, workload: &mut Workload) {
    const NAME: &str = "app.kubernetes.io/name";
    let template = &mut workload.template;
    set_label(&mut template.labels, NAME, d.meta.labels.get(NAME));
    // A collector's ports and autoscaler are not its allocator's.
    if set == "targetallocator" {
        return;
    }
    if d.meta.kind != "OpAMPBridge" {
        for port in object.at(&["spec", "ports"]).items() {
            template
                .scheduling
                .host_ports
                .extend(scheduling::host_port(d, port, false));
        }
    }
    workload.pods_per_group = (set == "collector").then_some(1);
}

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
