//! An object or a list of them: finds the reader of its kind, and accounts for it.

use super::built_in::{KINDS, ReadKind, counted};
use super::defined::{injector, workload_kind};
use super::{karpenter, metrics, operators, pasted_errors};
use crate::engine::model::{Body, Cause, Coverage, Inventory, NoPods, NotCounted, ReadErrorKind};
use crate::engine::read::fields::{Decoder, metadata};
use crate::engine::read::syntax::Node;

const DEFINITIONS: &[(&str, &[&str], ReadKind)] = &[
    ("WorkloadKind", &["podfit/v1"], workload_kind::read),
    ("Injector", &["podfit/v1"], injector::read),
];

/// The `apiVersion` and `kind` that a typed list, such as a `PodList`, gives to its items.
#[derive(PartialEq)]
pub struct ItemType {
    api_version: String,
    kind: String,
}

impl ItemType {
    pub fn of(list: Node) -> Option<ItemType> {
        let kind = list.get("kind").str()?.strip_suffix("List")?;
        let api_version = list.get("apiVersion").str()?;
        (!kind.is_empty()).then(|| ItemType {
            api_version: api_version.to_owned(),
            kind: kind.to_owned(),
        })
    }
}

/// Reads an object, or a list of them. False if it is neither.
pub fn read(node: Node, implied: Option<&ItemType>, found: &mut Inventory) -> bool {
    if is_list(node) {
        read_list(node, found);
        return true;
    }
    if !node.is_map() {
        return false;
    }
    let Some(kind) = node
        .get("kind")
        .str()
        .or(implied.map(|implied| implied.kind.as_str()))
    else {
        return false;
    };
    let api_version = node
        .get("apiVersion")
        .str()
        .or(implied.map(|implied| implied.api_version.as_str()));
    let first_object = found.objects.len();
    let Some(mut coverage) = read_object(node, api_version.unwrap_or_default(), kind, found) else {
        return false;
    };
    let objects = &found.objects[first_object..];
    if !coverage.is_not_counted() && objects.iter().any(|object| object.has_unread_values()) {
        coverage = Coverage::NotCounted(NotCounted::Error);
    }
    let span = objects.last().map_or(node.first_span(), |object| {
        object.meta.span.or(node.first_span())
    });
    found.account_object(span, coverage);
    found.ignores.extend(metadata::ignores(node));
    true
}

pub fn has_list_kind(list: Node) -> bool {
    list.get("kind")
        .str()
        .is_some_and(|kind| kind.ends_with("List"))
}

/// It is one page of a longer answer.
pub fn is_partial_list(list: Node) -> bool {
    list.at(&["metadata", "continue"])
        .str()
        .is_some_and(|token| !token.is_empty())
}

fn is_list(node: Node) -> bool {
    let items = node.get("items");
    let is_object = |item: Node| item.get("kind").exists();
    // A dump that is cut off has lost its own `kind`, and perhaps that of its last item.
    let is_cut_dump = node.get("kind").is_null() && node.get("apiVersion").exists();
    let holds_objects =
        items.items().any(is_object) && (is_cut_dump || items.items().all(is_object));
    holds_objects || (items.exists() && has_list_kind(node))
}

fn read_list(list: Node, found: &mut Inventory) {
    let (items, implied) = (list.get("items"), ItemType::of(list));
    if !items.is_list() && !items.is_null() {
        found.refuse(items.first_span(), ReadErrorKind::NoObject);
    }
    for item in items.items() {
        if !read(item, implied.as_ref(), found) {
            found.refuse(item.first_span(), ReadErrorKind::NoKind);
        }
    }
    let coverage =
        if list.get("apiVersion").exists() && has_list_kind(list) && !is_partial_list(list) {
            Coverage::NoPods(NoPods::List)
        } else {
            Coverage::NotCounted(NotCounted::CutOff)
        };
    found.account_object(items.key().span(), coverage);
}

/// None if it only has a key called `kind`.
fn read_object(
    node: Node,
    api_version: &str,
    kind: &str,
    found: &mut Inventory,
) -> Option<Coverage> {
    if metrics::read(kind, node, found) {
        return Some(Coverage::NoPods(NoPods::Observations));
    }
    if let Some(coverage) = read_built_in(node, api_version, kind, found) {
        return Some(coverage);
    }
    let group = group_of(api_version);
    // No operator stands behind a misspelt kind of podfit's own.
    if api_version.is_empty() || group == "podfit" {
        // Without `metadata`, it is some other tool's file.
        if api_version.is_empty() && !node.get("metadata").is_map() {
            return None;
        }
        let mut d = metadata::open(node, group, kind);
        refuse_type(&mut d, node, api_version, kind, &["podfit/v1"]);
        found.objects.push(d.finish(Body::Counted));
        return Some(Coverage::NotCounted(NotCounted::Error));
    }
    if !counted::is_built_in(group, kind) {
        return Some(operators::read(
            metadata::open(node, group, kind),
            node,
            found,
        ));
    }
    if kind == "Event" {
        pasted_errors::read_message(
            node.get(if group.is_empty() { "message" } else { "note" }),
            found,
        );
    }
    if counted::is_namespaced(kind) {
        found
            .objects
            .push(metadata::open(node, group, kind).finish(Body::Counted));
    }
    Some(Coverage::NoPods(NoPods::Kind))
}

/// None unless it is one of the built-in kinds that podfit reads.
fn read_built_in(
    node: Node,
    api_version: &str,
    kind: &str,
    found: &mut Inventory,
) -> Option<Coverage> {
    let group = group_of(api_version);
    // A group without a dot is one of Kubernetes' own, so the kind is meant even in a wrong
    // version.
    let is_in_group = |versions: &[&str]| {
        !group.contains('.') || versions.iter().any(|own| group_of(own) == group)
    };
    let (name, versions, read_kind) = KINDS
        .iter()
        .chain(DEFINITIONS)
        .chain(karpenter::KINDS)
        .find(|(name, versions, _)| name.eq_ignore_ascii_case(kind) && is_in_group(versions))?;
    let mut d = metadata::open(
        node,
        versions.first().map_or(group, |version| group_of(version)),
        name,
    );
    if *name != kind || !versions.contains(&api_version) {
        refuse_type(&mut d, node, api_version, kind, versions);
    }
    metadata::check_name(&mut d, node);
    let body = read_kind(&mut d, node);
    found.objects.push(d.finish(body));
    if *name == "Deployment" {
        for condition in node.at(&["status", "conditions"]).items() {
            if condition.get("type").text() == Some("ReplicaFailure") {
                pasted_errors::read_message(condition.get("message"), found);
            }
        }
    }
    if *name == "PodDisruptionBudget" {
        return Some(Coverage::NoPods(NoPods::Kind));
    }
    Some(Coverage::Counted)
}

fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

fn refuse_type<'a>(
    d: &mut Decoder<'a>,
    object: Node<'a>,
    api_version: &str,
    kind: &str,
    served: &[&str],
) {
    let (version_span, kind_span) = (object.get("apiVersion").span(), object.get("kind").span());
    if api_version.is_empty() {
        return d.note(
            kind_span,
            "error validating data: apiVersion not set".to_owned(),
            Cause::Invalid,
        );
    }
    let span = if served.contains(&api_version) {
        kind_span
    } else {
        version_span
    };
    let sentence = format!("no matches for kind \"{kind}\" in version \"{api_version}\"");
    d.note(span.or(d.meta.span), sentence, Cause::Invalid);
}
