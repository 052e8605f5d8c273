//! A fix as the report carries it.

use serde::{Deserialize, Serialize};

use crate::text::Phrase;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub title: Phrase,
    /// In order, and not overlapping.
    pub edits: Vec<Edit>,
    /// The text has only this one reading, so `--fix` applies it unasked.
    pub automatic: bool,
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
    /// None if there is nothing to do, or if two edits overlap.
    pub fn new(title: Phrase, mut edits: Vec<Edit>) -> Option<Fix> {
        edits.sort_by_cached_key(|edit| (edit.file.clone(), edit.start, edit.end));
        edits.dedup();
        let overlaps = |pair: &[Edit]| pair[0].file == pair[1].file && pair[0].end > pair[1].start;
        if edits.is_empty() || edits.windows(2).any(overlaps) {
            return None;
        }
        Some(Fix {
            title,
            edits,
            automatic: false,
        })
    }

    pub fn automatic_if(self, automatic: bool) -> Fix {
        Fix { automatic, ..self }
    }

    /// The text of `file` after this fix; none if it is not the text that the fix was made for.
    pub fn apply(&self, file: &str, text: &str) -> Option<String> {
        let mut fixed = String::with_capacity(text.len());
        let mut copied = 0;
        for edit in self.edits.iter().filter(|edit| edit.file == file) {
            fixed.push_str(text.get(copied..edit.start)?);
            fixed.push_str(&edit.text);
            copied = edit.end;
        }
        fixed.push_str(text.get(copied..)?);
        Some(fixed)
    }
}
