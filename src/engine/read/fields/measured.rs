//! Amounts that a meter showed, and the observations that they make.

use std::rc::Rc;

use crate::engine::model::{Body, Inventory, Meta, Object, Observation};
use crate::engine::quantity::Quantity;
use crate::engine::read::syntax::Node;

pub fn add(observations: Vec<Observation>, found: &mut Inventory) {
    if !observations.is_empty() {
        let body = Body::Observed(observations);
        found.objects.push(Rc::new(Object {
            meta: Meta::default(),
            body,
            field_errors: Vec::new(),
        }));
    }
}

/// An amount that a meter could have shown: it parses, and is not negative.
pub fn reading(text: &str) -> Option<Quantity> {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    text.parse().ok()
}

pub fn millicores(text: &str) -> Option<u64> {
    reading(text)?.millis().try_into().ok()
}

pub fn bytes(text: &str) -> Option<u64> {
    reading(text)?.units().try_into().ok()
}

pub fn owned(node: Node) -> String {
    node.text().unwrap_or_default().to_owned()
}
