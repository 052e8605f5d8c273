//! Whether a user's definition fits an object. A path that finds the wrong thing, or sets that find
//! nothing, would otherwise pass for an object without pods or claims.

use super::lookup::{Scope, keep_in_link};
use super::values;
use crate::engine::model::{Lookup, NotCounted, PodSet, WorkloadKind};
use crate::engine::read::fields::Decoder;
use crate::engine::read::fields::parts::bounded_name;
use crate::engine::read::syntax::Node;

/// The definition's key, and what its path found.
type Checked<'a> = Result<(), (&'static str, Node<'a>)>;

pub fn find<'a>(kind: &WorkloadKind, d: &Decoder<'a>, object: Node<'a>) -> Option<NotCounted> {
    let whole = Scope::of(object);
    let finds_nothing = |set: &PodSet| {
        let each = &set.part.each;
        !each.paths.is_empty() && whole.find(each).is_none() && whole.meets(&set.part)
    };
    let found = match kind.pods.iter().try_for_each(|set| check_set(whole, set)) {
        Err((key, node)) => {
            keep_in_link(node);
            Some((key, bounded_name(&d.path(node))))
        }
        Ok(()) if !kind.pods.is_empty() && kind.pods.iter().all(finds_nothing) => None,
        Ok(()) => return None,
    };
    Some(NotCounted::Mismatch {
        kind: bounded_name(&d.meta.kind),
        name: bounded_name(&d.meta.name),
        found,
    })
}

fn check_set<'a>(whole: Scope<'a>, set: &PodSet) -> Checked<'a> {
    check(whole, "each", &set.part.each, |_| true)?;
    for scope in whole.instances(&set.part) {
        for (key, lookup) in [
            ("replicas", &set.replicas),
            ("minReplicas", &set.min_replicas),
            ("maxReplicas", &set.max_replicas),
            ("times", &set.times),
        ] {
            check(scope, key, lookup, is_count)?;
        }
        for lookup in &set.templates {
            check(scope, "template", lookup, |node| {
                is_empty_or_has(node, &["metadata", "spec"])
            })?;
        }
        for lookup in &set.pod_specs {
            check(scope, "podSpec", lookup, Node::is_map)?;
        }
        for rule in &set.containers {
            check(scope, "each", &rule.part.each, |_| true)?;
            for scope in scope.instances(&rule.part) {
                check(scope, "resources", &rule.resources, |node| {
                    is_empty_or_has(node, &["requests", "limits", "claims"])
                })?;
            }
        }
        for rule in &set.storage {
            check(scope, "each", &rule.part.each, |_| true)?;
            for scope in scope.instances(&rule.part) {
                check(scope, "size", &rule.size, |node| node.text().is_some())?;
                if scope.find(&rule.size).is_none() && rule.size.default.is_none() {
                    check(scope, "claim", &rule.spec, |node| {
                        is_empty_or_has(node, &["resources", "accessModes", "storageClassName"])
                    })?;
                }
            }
        }
    }
    Ok(())
}

fn check<'a>(
    scope: Scope<'a>,
    key: &'static str,
    lookup: &Lookup,
    fits: fn(Node<'a>) -> bool,
) -> Checked<'a> {
    match scope.find(lookup) {
        Some(node) if fits(node) => Ok(()),
        Some(node) => Err((key, node)),
        None => scope
            .dead_end(lookup)
            .map_or(Ok(()), |node| Err((key, node))),
    }
}

fn is_count(node: Node) -> bool {
    node.text().is_some_and(values::is_count)
}

fn is_empty_or_has(node: Node, keys: &[&str]) -> bool {
    node.is_map() && (node.entries().len() == 0 || keys.iter().any(|key| node.get(key).exists()))
}
