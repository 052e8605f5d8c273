//! What the readers of operators' kinds share.

use std::rc::Rc;

use crate::engine::model::{
    Autoscaler, Body, Container, Inventory, Meta, Metric, Object, PodTemplate, Reference,
    Requirements, ResourceList, Role, Span, Spanned, WrittenQuantity,
};
use crate::engine::quantity::Quantity;
use crate::engine::read::fields::{Decoder, pod};
use crate::engine::read::syntax::Node;

/// A container that the operator adds.
pub fn added(name: &str, role: Role, resources: Requirements) -> Container {
    Container {
        name: name.to_owned(),
        role,
        resources,
        injected: true,
        ..Container::default()
    }
}

/// Amounts that the operator chooses.
pub fn chosen(amounts: &[(&str, Quantity)]) -> ResourceList {
    let entries = amounts
        .iter()
        .map(|(name, amount)| WrittenQuantity::derived(name, *amount, Span::NOWHERE));
    ResourceList {
        entries: entries.collect(),
        block: None,
    }
}

/// The container that a `spec.resources` is for.
pub fn main_container<'a>(d: &mut Decoder<'a>, name: &str, spec: Node<'a>) -> Container {
    let (resources, block) = (
        pod::requirements(d, spec.get("resources")),
        spec.is_map().then(|| spec.block()),
    );
    Container {
        name: name.to_owned(),
        resources,
        span: d.meta.span,
        block,
        ..Container::default()
    }
}

/// A pod spec of which an operator's kind has only some keys, among others of its own.
pub fn borrowed_spec<'a>(d: &Decoder<'a>, spec: Node<'a>) -> PodTemplate {
    let mut template = pod::spec(&mut Decoder::new(spec, d.meta.clone()), spec, "spec");
    template.resources = None;
    template
}

/// For a kind that is its own autoscaler.
pub fn add_autoscaler(d: &Decoder, min: Spanned<i64>, max: Spanned<i64>, found: &mut Inventory) {
    let target = Reference {
        kind: d.meta.kind.clone(),
        name: d.meta.name.clone(),
    };
    let autoscaler = Autoscaler {
        target,
        min: Some(min),
        max: Some(max),
        scales_to_zero: true,
        metrics: vec![Metric::Other],
    };
    let meta = Meta {
        kind: "PodAutoscaler".to_owned(),
        ..d.meta.clone()
    };
    found.objects.push(Rc::new(Object {
        meta,
        body: Body::Autoscaler(Rc::new(autoscaler)),
        field_errors: Vec::new(),
    }));
}
