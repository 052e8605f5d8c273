//! What a format is offered.

use crate::engine::read::syntax::{Node, SyntaxError};

/// What came of reading a document as kubectl would.
pub enum Attempt<'a> {
    Broken(&'a SyntaxError),
    /// It parses, but has no `kind`.
    NoObject(Node<'a>),
    /// It holds an object that the API server would refuse.
    Flawed(Node<'a>),
}

impl<'a> Attempt<'a> {
    /// None if it does not parse.
    pub fn root(&self) -> Option<Node<'a>> {
        match *self {
            Attempt::Broken(_) => None,
            Attempt::NoObject(root) | Attempt::Flawed(root) => Some(root),
        }
    }
}
