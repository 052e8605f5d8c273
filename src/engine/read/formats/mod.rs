//! Whatever is not a plain Kubernetes object, a file for each form.
//!
//! Only a document that kubectl would refuse gets here, so sound input pays nothing.

mod characters;
mod compose;
mod fragment;
mod kubectl;
mod line;
mod paste_cleanup;
mod sections;
mod split_fragment;
mod template;
mod usage;
mod values;
mod wrapped;

use crate::engine::model::Inventory;
use crate::engine::read::kinds::operators;
use crate::engine::read::syntax::Node;
use crate::engine::read::syntax::{Excerpt, SyntaxError};
pub use wrapped::command_before;

/// What came of reading a document as kubectl would.
pub enum Attempt<'a> {
    Broken(&'a SyntaxError),
    /// It parses, but has no `kind`.
    NoObject(Node<'a>),
    /// It holds an object that the API server would refuse.
    Flawed(Node<'a>),
}

/// A form takes a document by adding what it holds to the inventory and returning true.
type ReadFormat = fn(Excerpt, &Attempt, &mut Inventory) -> bool;

const FORMATS: &[ReadFormat] = &[
    paste_cleanup::read,
    usage::measurements,
    template::read,
    wrapped::read,
    characters::tabs,
    characters::curly_quotes,
    compose::read,
    values::read,
    fragment::read,
    template::read_recipe,
    usage::symptoms,
];

/// Offers a document to each form in turn. If none takes it, what kubectl would make of it stands.
pub fn read(document: Excerpt, attempt: &Attempt, found: &mut Inventory) -> bool {
    FORMATS.iter().any(|form| form(document, attempt, found))
}

/// Settles what depends on several objects, once all are read.
pub fn finish(inventory: &mut Inventory) {
    operators::finish(inventory);
    wrapped::finish(inventory);
}
