//! A RuntimeClass.

use std::rc::Rc;

use crate::engine::model::{Body, RuntimeClass};
use crate::engine::read::{Decoder, Node};

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    d.fields(object, "", &["apiVersion", "kind", "metadata", "handler", "overhead", "scheduling"]);
    let overhead = d.fields(object.get("overhead"), "v1.Overhead", &["podFixed"]);
    Body::RuntimeClass(Rc::new(RuntimeClass {
        overhead: d.resource_list(overhead.get("podFixed")),
        ..RuntimeClass::default()
    }))
}
