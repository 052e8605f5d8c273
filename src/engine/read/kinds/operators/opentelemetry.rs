//! An OpenTelemetry collector in sidecar mode, which runs in the pods that ask for it.

use std::rc::Rc;

use crate::engine::model::{Body, InjectedContainer, Injector, Role};
use crate::engine::read::fields::Decoder;
use crate::engine::read::kinds::defined::workload_kind::sizes;
use crate::engine::read::syntax::Node;

pub fn is_sidecar(d: &Decoder, spec: Node) -> bool {
    d.meta.group == "opentelemetry.io"
        && d.meta.kind == "OpenTelemetryCollector"
        && spec.get("mode").text() == Some("sidecar")
}

pub fn sidecar<'a>(d: &mut Decoder<'a>, spec: Node<'a>) -> Body {
    let container = InjectedContainer {
        name: "otc-container".to_owned(),
        role: Role::Sidecar,
        resources: sizes(d, spec.get("resources")),
        ..InjectedContainer::default()
    };
    Body::Injector(Rc::new(Injector {
        webhook: "OpenTelemetry Operator".to_owned(),
        is_collector: true,
        containers: vec![container],
        ..Injector::default()
    }))
}
