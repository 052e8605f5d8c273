//! Where a value stands in the user's text.

use std::hash::{Hash, Hasher};

/// A byte range inside one piece of input: a document, or an item of a `List`.
///
/// It is relative to its piece, so a piece that an edit only moved need not be read again.
/// `read::SourceMap::locate` gives its place in the text as the user gave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub piece: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The span of what stands in no text, such as a sidecar that a mesh injects. Pieces count from
    /// 1.
    pub const NOWHERE: Span = Span {
        piece: 0,
        start: 0,
        end: 0,
    };

    /// This span, or `fallback` if it is nowhere.
    pub fn or(self, fallback: Span) -> Span {
        if self == Span::NOWHERE {
            fallback
        } else {
            self
        }
    }
}

/// Where a value stands is no part of what it says. A comparison of two versions relies on that.
impl Hash for Span {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A value and the text that gave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// A YAML alias, which repeats the value at an anchor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alias {
    /// The `*name` itself.
    pub span: Span,
    /// The value that it repeats.
    pub anchored: Span,
}

/// Where a mapping is written: enough for a fix to add a key to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Block {
    /// The key that it is the value of; nowhere for a list's item or a document's root.
    pub key: Span,
    /// From its `{` or first key to the end of its last value. For a null, the null's own text,
    /// which may be empty.
    pub body: Span,
    /// It came through an alias or a merge key, so an edit to it would change other objects too.
    pub shared: bool,
}

/// As for a [`Span`].
impl Hash for Block {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
