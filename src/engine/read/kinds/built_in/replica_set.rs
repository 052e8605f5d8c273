//! A ReplicaSet or a ReplicationController, and what every controller of replicas shares with them.

use std::rc::Rc;

use crate::engine::model::{Body, Count, Workload};
use crate::engine::read::fields::{Decoder, metadata, pod};
use crate::engine::read::syntax::Node;

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let spec = d.spec(
        object,
        "v1.ReplicaSetSpec",
        &["replicas", "selector", "template", "minReadySeconds"],
    );
    Body::Workload(Rc::new(replicated(d, object, spec)))
}

pub fn replicated<'a>(d: &mut Decoder<'a>, object: Node<'a>, spec: Node<'a>) -> Workload {
    Workload {
        count: Count::Replicas(d.int32(spec.get("replicas"))),
        template: pod::template(d, spec.get("template"), "spec.template.spec"),
        min_ready_seconds: d
            .int32(spec.get("minReadySeconds"))
            .map_or(0, |seconds| seconds.value),
        temporary: metadata::is_hook(object),
        ..Workload::default()
    }
}
