//! An object or a list of them: finds the reader of its kind.

use super::built_in::{KINDS, counted};
use super::{metrics, operators, pasted_errors};
use crate::engine::model::{Body, Cause, Inventory, ReadError, ReadErrorKind};
use crate::engine::read::fields::{Decoder, metadata};
use crate::engine::read::syntax::Node;

/// The `apiVersion` and `kind` that a typed list, such as a `PodList`, gives to items that state none.
#[derive(PartialEq)]
pub struct ItemType {
    api_version: String,
    kind: String,
}

impl ItemType {
    pub fn of(list: Node) -> Option<ItemType> {
        let kind = list
            .get("kind")
            .str()?
            .strip_suffix("List")
            .filter(|kind| !kind.is_empty())?;
        Some(ItemType {
            api_version: list.get("apiVersion").str()?.to_owned(),
            kind: kind.to_owned(),
        })
    }
}

/// Reads an object, or a list of them. False if it is neither.
pub fn read(node: Node, implied: Option<&ItemType>, found: &mut Inventory) -> bool {
    let (kind, items) = (node.get("kind").str(), node.get("items"));
    let holds_objects =
        || items.items().next().is_some() && items.items().all(|item| item.get("kind").exists());
    if kind.is_some_and(|kind| kind.ends_with("List")) && items.exists() || holds_objects() {
        let implied = ItemType::of(node);
        for item in items
            .items()
            .chain(Some(items).filter(|items| !items.is_list() && !items.is_null()))
        {
            if !read(item, implied.as_ref(), found) {
                found.errors.push(ReadError {
                    span: item.first_span(),
                    kind: ReadErrorKind::NoObject,
                });
            }
        }
        return true;
    }
    let implied = implied.filter(|_| node.is_map());
    let Some(kind) = kind.or(implied.map(|implied| implied.kind.as_str())) else {
        return false;
    };
    let api_version = node
        .get("apiVersion")
        .str()
        .or(implied.map(|implied| implied.api_version.as_str()));
    read_object(node, api_version.unwrap_or_default(), kind, found)
}

fn read_object(node: Node, api_version: &str, kind: &str, found: &mut Inventory) -> bool {
    if metrics::read(kind, node, found) {
        return true;
    }
    let group = group_of(api_version);
    // A group without a dot is one of Kubernetes' own, so the kind is the built-in one even if the version is wrong.
    let is_meant = |name: &str, versions: &[&str]| {
        name.eq_ignore_ascii_case(kind)
            && (!group.contains('.') || versions.iter().any(|own| group_of(own) == group))
    };
    if let Some((name, versions, read_kind)) = KINDS
        .iter()
        .find(|(name, versions, _)| is_meant(name, versions))
    {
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
            let conditions = node.at(&["status", "conditions"]).items();
            let failures = conditions
                .filter(|condition| condition.get("type").text() == Some("ReplicaFailure"));
            failures.for_each(|failure| pasted_errors::read_message(failure.get("message"), found));
        }
    } else if api_version.is_empty() {
        return false;
    } else if !counted::is_built_in(group, kind) {
        operators::read(metadata::open(node, group, kind), node, found);
    } else if counted::is_namespaced(kind) {
        if kind == "Event" {
            pasted_errors::read_message(
                node.get(if group.is_empty() { "message" } else { "note" }),
                found,
            );
        }
        found
            .objects
            .push(metadata::open(node, group, kind).finish(Body::Counted));
    }
    true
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
        d.note(
            kind_span,
            "error validating data: apiVersion not set".to_owned(),
            Cause::Invalid,
        );
    } else {
        let span = if served.contains(&api_version) {
            kind_span
        } else {
            version_span
        };
        d.note(
            span.or(d.meta.span),
            format!("no matches for kind \"{kind}\" in version \"{api_version}\""),
            Cause::Invalid,
        );
    }
}
