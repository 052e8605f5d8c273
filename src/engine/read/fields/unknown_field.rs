//! What an unknown key was probably meant as: a misspelling, or resources in the wrong mapping.

use crate::engine::model::{Block, Cause, FieldError, UnknownFieldHint};
use crate::engine::read::syntax::Node;

/// An unknown key, and the mapping that it stands in.
pub struct Found<'a> {
    pub key: &'a str,
    pub value: Node<'a>,
    pub parent: Node<'a>,
    pub go_type: &'a str,
    pub known: &'static [&'static str],
}

/// Whether amounts go uncounted when the value of this key cannot be read.
pub fn holds_resources(key: &str) -> bool {
    matches!(
        key,
        "resources" | "requests" | "limits" | "containers" | "initContainers"
    )
}

/// `earlier` are the field errors of the same mapping. One that is bound for the same place takes this key along.
pub fn explain(found: &Found, earlier: &mut [FieldError]) -> UnknownFieldHint {
    if let Some(wanted) = nearest(found.key, found.known) {
        let mut others = found.known.to_vec();
        others.retain(|known| *known != wanted);
        let is_taken = found.parent.entries().any(|(key, _)| key == wanted);
        return UnknownFieldHint::Misspelt {
            wanted,
            is_certain: !is_taken && nearest(found.key, &others).is_none(),
            hides_resources: holds_resources(wanted),
        };
    }
    let Some((home, into, under)) = find_home(found) else {
        return UnknownFieldHint::Unrelated;
    };
    for field_error in earlier {
        if let Cause::UnknownField(UnknownFieldHint::Misplaced {
            home: other_home,
            into: other_into,
            entries,
            ..
        }) = &mut field_error.cause
            && (*other_home, *other_into) == (home, into)
        {
            entries.push(found.value.block());
            return UnknownFieldHint::Sibling;
        }
    }
    UnknownFieldHint::Misplaced {
        home,
        entries: vec![found.value.block()],
        into,
        under,
    }
}

/// A `resources` that too much indentation put under another field of a container.
pub fn buried_resources(container: Node<'_>) -> Option<(Node<'_>, UnknownFieldHint)> {
    let holders = container
        .entries()
        .flat_map(|(_, field)| field.items().chain([field]));
    let buried = holders
        .map(|holder| holder.get("resources"))
        .find(|node| node.exists())?;
    let into = container.written_block();
    Some((
        buried,
        UnknownFieldHint::Misplaced {
            home: "containers[].resources",
            entries: vec![buried.block()],
            into,
            under: vec![],
        },
    ))
}

/// The home's name, and the way to it: see [`UnknownFieldHint::Misplaced`].
type Home = (&'static str, Option<Block>, Vec<&'static str>);

fn find_home(found: &Found) -> Option<Home> {
    let Found { key, parent, .. } = *found;
    let is_side = nearest(key, &["requests", "limits"]).is_some();
    let is_amount = is_resource_name(key) && found.value.text().is_some();
    let (home, from, path): (_, _, &[&'static str]) = match found.go_type {
        "v1.ResourceRequirements" | "v1.VolumeResourceRequirements" if is_amount => {
            match side_meant(found) {
                "limits" => ("resources.limits", Some(parent), &["limits"]),
                _ => ("resources.requests", Some(parent), &["requests"]),
            }
        }
        "v1.Container" if is_side => ("resources", Some(parent), &["resources"]),
        "v1.Container" if is_amount => (
            "resources.requests",
            Some(parent),
            &["resources", "requests"],
        ),
        "v1.ResourceRequirements" | "v1.Container" => return None,
        _ if is_side => (
            "containers[].resources",
            only_container(parent)?,
            &["resources"],
        ),
        _ if nearest(key, &["resources"]).is_some() => {
            ("containers[].resources", only_container(parent)?, &[])
        }
        _ if matches!(key, "containers" | "initContainers") => ("template.spec", None, &[]),
        _ => return None,
    };
    let (into, under) = from.and_then(|from| way_down(from, path, key)).unzip();
    Some((home, into, under.unwrap_or_default()))
}

fn is_resource_name(key: &str) -> bool {
    let is_usual = ["cpu", "memory", "ephemeral-storage", "storage"]
        .iter()
        .any(|name| key.eq_ignore_ascii_case(name));
    is_usual || key.starts_with("hugepages-") || key.contains('/')
}

/// An amount that lost its indentation belongs to the side written last before it.
fn side_meant(found: &Found) -> &'static str {
    let before = found
        .parent
        .entries()
        .take_while(|(key, _)| *key != found.key);
    let last_side = before
        .filter(|(key, _)| matches!(*key, "requests" | "limits"))
        .last();
    if last_side.is_some_and(|(key, _)| key == "limits") {
        "limits"
    } else {
        "requests"
    }
}

/// None if there are no containers below this mapping, and `Some(None)` if there are several.
fn only_container(mut node: Node<'_>) -> Option<Option<Node<'_>>> {
    for key in ["spec", "jobTemplate", "spec", "template", "spec"] {
        node = Some(node.get(key))
            .filter(|inner| inner.is_map())
            .unwrap_or(node);
    }
    let mut containers = node.get("containers").items();
    let first = containers.next()?;
    Some(containers.next().is_none().then_some(first))
}

/// The deepest mapping that exists along `path`, and the rest of the path. None if `key` has no
/// room there.
fn way_down(from: Node, path: &[&'static str], key: &str) -> Option<(Block, Vec<&'static str>)> {
    match path.split_first() {
        Some((first, rest)) if from.get(first).exists() => way_down(from.get(first), rest, key),
        None if from.get(key).exists() => None,
        _ => Some((from.written_block()?, path.to_vec())),
    }
}

/// The known key that differs only in case and separators, or by one slip of the hand.
fn nearest(key: &str, known: &[&'static str]) -> Option<&'static str> {
    let simplify = |key: &str| -> Vec<u8> {
        key.bytes()
            .take(64)
            .filter(|byte| !b"-_ ".contains(byte))
            .map(|byte| byte.to_ascii_lowercase())
            .collect()
    };
    let key = simplify(key);
    let find = |matches: &dyn Fn(&[u8]) -> bool| {
        let names = known.iter().copied();
        // Kubernetes' own names hold nothing that `simplify` drops.
        let mut alike = names.filter(|known| known.len().abs_diff(key.len()) <= 1);
        alike.find(|known| matches(&simplify(known)))
    };
    find(&|known| known == key)
        .or_else(|| find(&|known| known.len() > 3 && is_one_slip(known, &key)))
}

/// One letter is added, dropped or changed, or two neighbours are swapped.
fn is_one_slip(a: &[u8], b: &[u8]) -> bool {
    match (a, b) {
        ([x, a @ ..], [y, b @ ..]) if x == y => is_one_slip(a, b),
        ([w, x, a @ ..], [y, z, b @ ..]) if (w, x) == (z, y) && a == b => true,
        _ => a.get(1..) == Some(b) || b.get(1..) == Some(a) || a.get(1..) == b.get(1..),
    }
}
