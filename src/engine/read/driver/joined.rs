//! Objects that follow one another with no `---`. That is valid YAML, of which kubectl applies
//! only the last.

use crate::engine::model::{Inventory, ReadErrorKind, Span};
use crate::engine::read::syntax::Tree;

/// Refuses the objects that are lost. False if the document is one object.
pub fn refuse(tree: &Tree, found: &mut Inventory) -> bool {
    let root = tree.root();
    // Looking a key up is what notes its repeats.
    let type_keys = ["apiVersion", "kind"].map(|key| root.get(key).key().span());
    let duplicates = tree.duplicates();
    let repeats_of = |last: Span| {
        let mut repeats = Vec::new();
        let mut kept = last;
        for duplicate in duplicates.iter().rev() {
            if duplicate.kept == kept {
                repeats.push(kept);
                kept = duplicate.lost.key;
            }
        }
        repeats
    };
    let [versions, kinds] = type_keys.map(repeats_of);
    let first_of_pair = |(version, kind): (Span, Span)| {
        if version.start < kind.start {
            version
        } else {
            kind
        }
    };
    let starts: Vec<Span> = versions
        .into_iter()
        .zip(kinds)
        .map(first_of_pair)
        .rev()
        .collect();
    let Some(&second) = starts.first() else {
        return false;
    };
    found.refuse(second, ReadErrorKind::Joined(starts));
    true
}
