//! Kinds whose autoscaler counts groups of pods, such as shards, or only one of their sets.

use std::rc::Rc;

use foldhash::HashMap;

use crate::engine::model::{Body, Count, Inventory, Object, Span, Spanned, Workload};
use crate::engine::read::fields::Decoder;
use crate::engine::read::kinds::defined::pods::{OWN_AUTOSCALER, PART_MARK, autoscaler};
use crate::engine::read::syntax::Node;

/// For a Prometheus, a PrometheusAgent or a VMAgent.
pub fn shards<'a>(d: &mut Decoder<'a>, object: Node<'a>, _: &str, workload: &mut Workload) {
    if !matches!(workload.count, Count::PerNode) {
        let key = if d.meta.kind == "VMAgent" {
            "replicaCount"
        } else {
            "replicas"
        };
        let each = object.at(&["spec", key]).int().unwrap_or(1);
        workload.pods_per_group = Some(each.clamp(0, i32::MAX.into()));
        workload.groups_roll_apart = true;
    }
}

/// Gives each set of pods the range that an autoscaler of the groups amounts to.
pub fn scale(inventory: &mut Inventory) {
    let mut ranges = HashMap::default();
    for object in &inventory.objects {
        if let Body::Autoscaler(own) = &object.body
            && object.meta.kind != OWN_AUTOSCALER
            && let Some(max) = own.max
            && object.field_errors.is_empty()
        {
            let min = own.min.unwrap_or(Spanned {
                value: 1,
                span: Span::NOWHERE,
            });
            let namespace = object.meta.namespace.as_deref();
            ranges.insert(
                (namespace, &*own.target.kind, &*own.target.name),
                [min, max],
            );
        }
    }
    let mut added: Vec<Rc<Object>> = Vec::new();
    for object in &inventory.objects {
        let Some(each) = object.workload().and_then(|own| own.pods_per_group) else {
            continue;
        };
        let meta = &object.meta;
        let name = meta.name.split(PART_MARK).next().unwrap_or_default();
        // Otherwise the autoscaler fits as it is.
        if (each != 1 || name != meta.name)
            && let Some(range) = ranges.get(&(meta.namespace.as_deref(), &*meta.kind, name))
        {
            let [min, max] = range.map(|groups| Spanned {
                value: groups.value.saturating_mul(each),
                ..groups
            });
            added.push(autoscaler(meta, min, max));
        }
    }
    if !added.is_empty() {
        // Of two autoscalers with one target, the first counts.
        added.append(&mut inventory.objects);
        inventory.objects = added;
    }
}
