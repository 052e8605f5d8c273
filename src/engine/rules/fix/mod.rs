//! Cures, as edits to the user's text that leave comments and layout alone.

mod layout;
mod resources;

use serde::{Deserialize, Serialize};

pub use layout::{Editor, NewEntry};
pub use resources::change_resources;

use crate::engine::facts::Facts;
use crate::engine::model::Span;
use crate::text::Phrase;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub title: Phrase,
    /// In order, and not overlapping.
    pub edits: Vec<Edit>,
}

/// Replaces a range of UTF-8 bytes in one source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub file: String,
    pub start: usize,
    pub end: usize,
    pub text: String,
}

impl Fix {
    /// Puts `text` in place of what is at `span`.
    pub fn replace(facts: &Facts, title: Phrase, span: Span, text: &str) -> Option<Fix> {
        let mut editor = Editor::new(facts);
        editor.replace(span, text)?;
        editor.finish(title)
    }

    /// The text of the source named `file` after this fix; none if it is not the text that the fix was made for.
    pub fn apply(&self, file: &str, text: &str) -> Option<String> {
        let (mut fixed, mut from) = (String::with_capacity(text.len()), 0);
        for edit in self.edits.iter().filter(|edit| edit.file == file) {
            fixed.extend([text.get(from..edit.start)?, &edit.text]);
            from = edit.end;
        }
        Some(fixed + text.get(from..)?)
    }
}
