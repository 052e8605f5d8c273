//! Any other kind. If it holds requests or limits, it is counted as a guess or named as left out.

use super::knative;
use crate::engine::model::{
    Body, Cause, Guess, Inventory, Meta, ReadError, ReadErrorKind, Reference,
};
use crate::engine::quantity::Quantity;
use crate::engine::read::fields::parts::bounded_name;
use crate::engine::read::fields::{Decoder, parts};
use crate::engine::read::syntax::Node;

/// Stands between an object's name and the path of one of its parts. No name may hold it.
pub const PART_MARK: char = ':';

/// A kind that ends so describes pods without running any, or runs them only now and then.
#[rustfmt::skip]
const NOT_RUNNING: [&str; 14] = [
    "Policy", "Template", "Task", "Pipeline", "Workflow", "Class", "Config", "Configuration", "Definition", "Profile",
    "Composition", "Defaults", "Instrumentation", "ApplicationSet",
];

pub fn read<'a>(mut d: Decoder<'a>, object: Node<'a>, found: &mut Inventory) {
    // No operator can add to Kubernetes' own groups, so there it is a slip.
    if ["apps", "batch", "autoscaling"].contains(&d.meta.group.as_str()) || !d.meta.kind.is_ascii()
    {
        let version = object.get("apiVersion").text().unwrap_or_default();
        let sentence = format!(
            "no matches for kind \"{}\" in version \"{version}\"",
            d.meta.kind
        );
        d.note(object.get("kind").span(), sentence, Cause::Invalid);
    }
    let text = object.written();
    let is_made_by_knative = d.meta.labels.get(knative::SERVICE_LABEL).is_some();
    if is_made_by_knative || !(text.contains("esource") || text.contains("containers")) {
        return found.objects.push(d.finish(Body::Counted));
    }
    let is_running = !NOT_RUNNING
        .iter()
        .any(|ending| d.meta.kind.ends_with(ending));
    let parts = if is_running {
        parts::find(object)
    } else {
        Vec::new()
    };
    if parts.is_empty()
        && object
            .entries()
            .any(|(key, value)| key != "status" && holds_amounts(value))
    {
        let kind = ReadErrorKind::UnknownKind {
            kind: d.meta.kind.clone(),
            name: d.meta.name.clone(),
        };
        found.errors.push(ReadError {
            span: d.meta.span,
            kind,
        });
    }
    let enabled: Vec<_> = parts.iter().filter(|part| part.is_enabled).collect();
    for part in &enabled {
        let Meta {
            group,
            kind,
            name,
            namespace,
            owner,
            live,
            span,
            ..
        } = &d.meta;
        let mut meta = Meta {
            group: bounded_name(group),
            kind: bounded_name(kind),
            name: bounded_name(name),
            namespace: namespace.as_deref().map(bounded_name),
            owner: owner.as_ref().map(|own| Reference {
                kind: bounded_name(&own.kind),
                name: bounded_name(&own.name),
            }),
            live: *live,
            span: *span,
            ..Meta::default()
        };
        if enabled.len() > 1 && !part.path.is_empty() {
            meta.name.push(PART_MARK);
            meta.name.push_str(&part.path);
        }
        found.objects.push(part.object(meta, Guess::UnknownKind));
    }
    if enabled.is_empty() || !d.field_errors.is_empty() {
        found.objects.push(d.finish(Body::Counted));
    }
}

/// A rule's `resources`, a schema and a pattern such as `?*` hold no amount.
fn holds_amounts(node: Node) -> bool {
    let is_amount = |(key, value): (&str, Node)| {
        let is_number = |text: &str| {
            text.starts_with(|c: char| c.is_ascii_digit()) && text.parse::<Quantity>().is_ok()
        };
        let is_filled_in_later = |text: &str| text.starts_with("${") || text.starts_with("$(");
        (parts::is_resource_name(key) || key == "storage")
            && value
                .text()
                .is_some_and(|text| is_number(text) || is_filled_in_later(text))
    };
    let has_amounts = |block: Node| {
        [block, block.get("requests"), block.get("limits")]
            .iter()
            .any(|list| list.entries().any(is_amount))
    };
    let is_block = |key: &str| key.trim_end_matches('s').ends_with("esource");
    node.items().any(holds_amounts)
        || node
            .entries()
            .any(|(key, value)| (is_block(key) && has_amounts(value)) || holds_amounts(value))
}
