//! A `Chart.yaml`, a kustomization or a helmfile that is pasted without the files that it names.

use super::attempt::Attempt;
use crate::engine::model::{Coverage, InputFormat, Inventory, NotCounted};
use crate::engine::read::syntax::{Excerpt, Node};

pub fn read(_: Excerpt, attempt: &Attempt, found: &mut Inventory) -> Option<Coverage> {
    let Attempt::NoObject(root) = *attempt else {
        return None;
    };
    if !is_chart(root) && !is_kustomization(root) && !is_helmfile(root) {
        return None;
    }
    found.take_for(InputFormat::Recipe, root.first_span());
    Some(Coverage::NotCounted(NotCounted::ProjectFile))
}

fn is_chart(root: Node) -> bool {
    matches!(root.get("apiVersion").str(), Some("v1" | "v2" | "v3"))
        && root.get("name").exists()
        && root.get("version").exists()
}

/// A Role's rule lists `resources` too, beside its `verbs`.
fn is_kustomization(root: Node) -> bool {
    let lists_files = |key: &&str| root.get(key).items().next().is_some_and(Node::is_string);
    ["resources", "bases"].iter().any(lists_files) && !root.get("verbs").exists()
}

fn is_helmfile(root: Node) -> bool {
    root.get("releases")
        .items()
        .any(|release| release.get("chart").exists())
}
