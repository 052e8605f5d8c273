//! A PriorityClass.

use crate::engine::model::{Body, PriorityClass};
use crate::engine::read::fields::Decoder;
use crate::engine::read::syntax::Node;

const FIELDS: &[&str] = &[
    "apiVersion",
    "kind",
    "metadata",
    "value",
    "globalDefault",
    "description",
    "preemptionPolicy",
];

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    d.fields(object, "", FIELDS);
    Body::PriorityClass(PriorityClass {
        value: d.int32(object.get("value")).map_or(0, |value| value.value),
        global_default: d.bool(object.get("globalDefault")) == Some(true),
        never_preempts: d.string(object.get("preemptionPolicy")) == Some("Never"),
    })
}
