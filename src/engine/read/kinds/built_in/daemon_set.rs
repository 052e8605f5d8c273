//! A DaemonSet.

use std::rc::Rc;

use crate::engine::model::{Body, Count, Workload};
use crate::engine::read::fields::Decoder;
use crate::engine::read::syntax::Node;

const FIELDS: &[&str] = &[
    "selector",
    "template",
    "updateStrategy",
    "minReadySeconds",
    "revisionHistoryLimit",
];

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let spec = d.spec(object, "v1.DaemonSetSpec", FIELDS);
    Body::Workload(Rc::new(Workload {
        count: Count::PerNode,
        update: super::deployment::strategy(
            d,
            spec.get("updateStrategy"),
            "v1.DaemonSetUpdateStrategy",
            "OnDelete",
        ),
        ..super::replica_set::replicated(d, object, spec)
    }))
}
