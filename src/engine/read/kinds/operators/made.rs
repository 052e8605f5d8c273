//! In a dump, what an operator made is known, so it counts in place of podfit's idea of it.

use std::rc::Rc;

use foldhash::HashSet;

use super::knative;
use crate::engine::model::{
    Body, Coverage, Guess, Inventory, Meta, NoPods, NotCounted, Object, Span,
};
use crate::engine::read::kinds::defined::pods::PART_MARK;

/// Labels that name a maker of this kind, which is not the workload's controller.
const MAKER_LABELS: [(&str, &str); 3] = [
    (knative::SERVICE_LABEL, "Service"),
    (knative::CONFIGURATION_LABEL, "Configuration"),
    ("gateway.networking.k8s.io/gateway-name", "Gateway"),
];

pub fn prefer_made_workloads(inventory: &mut Inventory) {
    let uncounted: HashSet<Span> = inventory
        .documents
        .iter()
        .filter(|document| {
            matches!(
                document.coverage,
                Coverage::NotCounted(
                    NotCounted::UnknownKind { .. }
                        | NotCounted::InPart { .. }
                        | NotCounted::Mismatch { .. }
                )
            )
        })
        .map(|document| document.span)
        .collect();
    let is_inferred = |object: &Object| {
        let guess = object.workload().and_then(|workload| workload.guess);
        let is_guessed = guess.is_some_and(|guess| guess != Guess::InitOrSidecar);
        object.meta.live && (is_guessed || uncounted.contains(&object.meta.span))
    };
    if !inventory.objects.iter().any(|object| is_inferred(object)) {
        return;
    }
    let objects = inventory.objects.clone();
    let workloads = objects.iter().filter(|object| object.workload().is_some());
    let makers: HashSet<_> = workloads
        .filter_map(|object| maker_of(&object.meta))
        .collect();
    let mut replaced = HashSet::default();
    for object in inventory
        .objects
        .iter_mut()
        .filter(|object| is_inferred(object))
    {
        let meta = object.meta.clone();
        let name = meta.name.split(PART_MARK).next().unwrap_or_default();
        if makers.contains(&(meta.namespace.as_deref(), meta.kind.as_str(), name)) {
            replaced.insert(meta.span);
            *object = Rc::new(Object {
                meta: meta.clone(),
                body: Body::Counted,
                field_errors: Vec::new(),
            });
        }
    }
    for document in inventory
        .documents
        .iter_mut()
        .filter(|document| replaced.contains(&document.span))
    {
        document.coverage = Coverage::NoPods(NoPods::MadeWorkloads);
    }
}

/// The namespace, kind and name of the object that made it.
fn maker_of(meta: &Meta) -> Option<(Option<&str>, &str, &str)> {
    let namespace = meta.namespace.as_deref();
    for (label, kind) in MAKER_LABELS {
        if let Some(name) = meta.labels.get(label) {
            return Some((namespace, kind, name));
        }
    }
    let owner = meta.owner.as_ref()?;
    Some((namespace, &owner.kind, &owner.name))
}
