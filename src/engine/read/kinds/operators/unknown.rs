//! Any other kind. It is counted as a guess if it has a usual `resources` block, and named as not
//! counted if it shows other signs of pods.

use super::{knative, pod_signs};
use crate::engine::model::{
    Body, Cause, Coverage, Guess, Guessed, Inventory, Meta, NoPods, NotCounted, Reference,
};
use crate::engine::read::fields::Decoder;
use crate::engine::read::fields::parts::{self, bounded_name};
use crate::engine::read::kinds::defined::pods::PART_MARK;
use crate::engine::read::syntax::Node;

/// A kind that ends so runs its pods now and then, or only once its parameters are filled in.
const OCCASIONAL_KINDS: [&str; 4] = ["Workflow", "TaskRun", "PipelineRun", "Template"];

/// No operator can add a kind to these.
const KUBERNETES_GROUPS: [&str; 4] = ["apps", "batch", "autoscaling", "policy"];

pub fn read<'a>(mut d: Decoder<'a>, object: Node<'a>, found: &mut Inventory) -> Coverage {
    let version = object.get("apiVersion").text().unwrap_or_default();
    let is_misspelt = KUBERNETES_GROUPS.contains(&d.meta.group.as_str()) || !d.meta.kind.is_ascii();
    if is_misspelt {
        let sentence = format!(
            "no matches for kind \"{}\" in version \"{version}\"",
            d.meta.kind
        );
        d.note(object.get("kind").span(), sentence, Cause::Invalid);
    }
    let is_made_by_knative = d.meta.labels.get(knative::SERVICE_LABEL).is_some();
    if is_made_by_knative || !pod_signs::has_signs(&d.meta.group, &d.meta.kind, object) {
        found.objects.push(d.finish(Body::Counted));
        return Coverage::NoPods(NoPods::Kind);
    }
    let (kind, name) = (bounded_name(&d.meta.kind), bounded_name(&d.meta.name));
    let is_occasional = OCCASIONAL_KINDS.iter().any(|ending| kind.ends_with(ending));
    let mut parts = if is_occasional {
        Vec::new()
    } else {
        parts::find(object)
    };
    let has_parts = !parts.is_empty();
    parts.retain(|part| part.is_enabled);
    for part in &parts {
        let mut meta = bounded_meta(&d.meta);
        if parts.len() > 1 && !part.path.is_empty() {
            meta.name.push(PART_MARK);
            meta.name.push_str(&part.path);
        }
        found.objects.push(part.object(meta, Guess::UnknownKind));
    }
    if parts.is_empty() || !d.field_errors.is_empty() {
        found.objects.push(d.finish(Body::Counted));
    }
    if has_parts {
        Coverage::Guessed(Guessed::UnknownKind { kind })
    } else {
        Coverage::NotCounted(NotCounted::UnknownKind { kind, name })
    }
}

/// Each part gets a copy, so its size must not grow with the input's.
fn bounded_meta(meta: &Meta) -> Meta {
    let bounded_owner = |owner: &Reference| Reference {
        kind: bounded_name(&owner.kind),
        name: bounded_name(&owner.name),
    };
    Meta {
        group: bounded_name(&meta.group),
        kind: bounded_name(&meta.kind),
        name: bounded_name(&meta.name),
        namespace: meta.namespace.as_deref().map(bounded_name),
        owner: meta.owner.as_ref().map(bounded_owner),
        live: meta.live,
        span: meta.span,
        ..Meta::default()
    }
}
