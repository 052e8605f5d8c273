//! Evidence that text was meant as podfit's input.

use crate::engine::read::syntax::Node;

/// The starts of keys that manifests, values and Compose files have, and prose has not.
const KEYS: [&str; 8] = [
    "apiVersion",
    "mem_",
    "resources",
    "requests",
    "limits",
    "containers",
    "replica",
    "spec",
];

/// With these, a file in a folder is worth parsing as well.
const WEAKER_KEYS: [&str; 6] = [
    "services",
    "include",
    "releases",
    "bases",
    "resultType",
    "kind",
];

/// Text with these signs is an error if it cannot be read.
pub fn is_meant(text: &str) -> bool {
    KEYS.iter().any(|key| has_key(text, key))
}

pub fn may_be_meant(text: &str) -> bool {
    is_meant(text) || WEAKER_KEYS.iter().any(|key| has_key(text, key))
}

/// A schema describes `resources` and `replicas` without asking for any.
pub fn is_schema(root: Node) -> bool {
    let is_json_schema = root.get("properties").is_map() || root.get("definitions").is_map();
    is_json_schema || root.get("openapi").exists() || root.get("swagger").exists()
}

/// It has an object's other keys, so it is no cut and no other tool's file.
pub fn lacks_only_kind(root: Node) -> bool {
    root.get("apiVersion").is_string()
        && root.get("metadata").is_map()
        && root.get("kind").is_null()
}

/// It could be an object whose first two lines were cut off, or lost.
pub fn lacks_type(root: Node) -> bool {
    root.at(&["metadata", "name"]).exists()
        && root.get("spec").is_map()
        && !root.get("kind").exists()
}

fn has_key(text: &str, key: &str) -> bool {
    text.match_indices(key).any(|(at, _)| {
        let before = text[..at].trim_end_matches([' ', '\t', '-', '\u{feff}']);
        let starts_key = before.is_empty() || before.ends_with(['\n', '\r', '{', '"', '“']);
        starts_key && !text[at + key.len()..].starts_with('.')
    })
}
