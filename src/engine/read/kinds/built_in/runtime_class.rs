//! A RuntimeClass.

use std::rc::Rc;

use crate::engine::model::{Body, RuntimeClass};
use crate::engine::read::fields::{Decoder, scheduling};
use crate::engine::read::syntax::Node;

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    d.fields(
        object,
        "",
        &[
            "apiVersion",
            "kind",
            "metadata",
            "handler",
            "overhead",
            "scheduling",
        ],
    );
    let overhead = d.fields(object.get("overhead"), "v1.Overhead", &["podFixed"]);
    let placing = d.fields(
        object.get("scheduling"),
        "v1.Scheduling",
        &["nodeSelector", "tolerations"],
    );
    Body::RuntimeClass(Rc::new(RuntimeClass {
        overhead: d.resource_list(overhead.get("podFixed")),
        scheduling: scheduling::read(d, placing),
    }))
}
