//! What is noted of a document as a whole, whatever it holds.

use crate::engine::model::{Inventory, ReadError, ReadErrorKind};
use crate::engine::read::syntax::Tree;

/// Reports the repeated keys among those that were read from `tree`, and records its aliases.
pub fn note_duplicates(tree: &Tree, found: &mut Inventory) {
    found.aliases.extend(tree.aliases());
    for duplicate in tree.duplicates() {
        let kind = ReadErrorKind::DuplicateKey {
            key: duplicate.key.to_owned(),
            lost: duplicate.lost,
        };
        found.errors.push(ReadError {
            span: duplicate.kept,
            kind,
        });
    }
}
