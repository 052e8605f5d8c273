//! Whatever is not a plain Kubernetes object.

use super::syntax::{Excerpt, SyntaxError};
use super::{Decoder, Node};
use crate::engine::model::{Body, Inventory};

/// What came of reading a document as kubectl would.
pub enum Attempt<'a> {
    Broken(&'a SyntaxError),
    /// It parses, but has no `kind`.
    NoObject(Node<'a>),
    /// It holds an object that the API server would refuse.
    Flawed(Node<'a>),
}

/// A form takes a document by adding what it holds to the inventory and returning true.
type Form = fn(Excerpt, &Attempt, &mut Inventory) -> bool;

const FORMS: &[Form] = &[super::usage::measurements, super::usage::symptoms];

/// Offers a document to each form in turn. If none takes it, what kubectl would make of it stands.
pub fn read(document: Excerpt, attempt: &Attempt, found: &mut Inventory) -> bool {
    FORMS.iter().any(|form| form(document, attempt, found))
}

/// Reads an object whose kind is not built in. Its metadata is in the decoder already.
pub fn custom_kind(decoder: Decoder, _object: Node, found: &mut Inventory) {
    found.objects.push(decoder.finish(Body::Counted));
}

/// Settles what depends on several objects, once all are read.
pub fn finish(_inventory: &mut Inventory) {}
