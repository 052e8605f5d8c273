//! A LimitRange.

use std::rc::Rc;

use crate::engine::model::{Body, LimitItem, LimitRange, Spanned};
use crate::engine::read::fields::Decoder;
use crate::engine::read::syntax::Node;

const ITEM_FIELDS: &[&str] = &[
    "type",
    "min",
    "max",
    "default",
    "defaultRequest",
    "maxLimitRequestRatio",
];

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let spec = d.spec(object, "v1.LimitRangeSpec", &["limits"]);
    Body::LimitRange(Rc::new(LimitRange {
        items: items(d, spec.get("limits")),
    }))
}

pub fn items<'a>(d: &mut Decoder<'a>, limits: Node<'a>) -> Vec<LimitItem> {
    d.list(limits, "[]v1.LimitRangeItem")
        .map(|node| item(d, node))
        .collect()
}

fn item<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> LimitItem {
    let node = d.fields(node, "v1.LimitRangeItem", ITEM_FIELDS);
    let subject = node.get("type");
    LimitItem {
        subject: Spanned {
            value: d.text(subject).unwrap_or_default(),
            span: subject.span().or(node.first_span()),
        },
        min: d.resource_list(node.get("min")),
        max: d.resource_list(node.get("max")),
        default: d.resource_list(node.get("default")),
        default_request: d.resource_list(node.get("defaultRequest")),
        max_ratio: d.resource_list(node.get("maxLimitRequestRatio")),
        block: node.is_map().then(|| node.block()),
    }
}
