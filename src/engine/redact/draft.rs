//! Trimmed text that remembers which parts of it are the user's words.

use std::ops::Range;

/// It stands for a value that must be there, whatever it is.
pub const PLACEHOLDER: &str = "hidden";

#[derive(Default)]
pub struct Draft {
    text: String,
    /// In order. All other text is podfit's or Kubernetes' own.
    user_text: Vec<(Range<usize>, Role)>,
}

/// What a piece of the user's text is, for "Replace the names".
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The name of an object, a label or the like. It is replaced.
    Name,
    /// A key that the user or a chart chose for a mapping. It is replaced if no number changes.
    SectionKey,
    /// Any other value. It is replaced where it repeats a name.
    Value,
    /// A kind, an API version or a resource, which means something only as it is.
    Identifier,
    /// A runtime's flags, which name nothing.
    Flags,
}

impl Draft {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn user_text(&self) -> &[(Range<usize>, Role)] {
        &self.user_text
    }

    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn push_as(&mut self, role: Role, text: &str) {
        let start = self.text.len();
        self.text.push_str(text);
        self.user_text.push((start..self.text.len(), role));
    }

    pub fn indent(&mut self, columns: usize) {
        self.text.extend(std::iter::repeat_n(' ', columns));
    }
}
