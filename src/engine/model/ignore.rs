//! The annotation by which an object asks not to be told of some rules.

use super::{Span, Spanned};

pub const IGNORE_ANNOTATION: &str = "podfit/ignore";

#[derive(Clone, Debug)]
pub struct Ignore {
    /// All of the object's text.
    pub object: Span,
    /// The annotation's value.
    pub text: Spanned<String>,
}

impl Ignore {
    /// Commas or spaces part them.
    pub fn rules(&self) -> impl Iterator<Item = &str> {
        let names = self.text.value.split([',', ' ', '\n']);
        names.filter(|name| !name.is_empty())
    }

    pub fn covers(&self, span: Span) -> bool {
        span.piece == self.object.piece
            && (self.object.start..=self.object.end).contains(&span.start)
    }
}
