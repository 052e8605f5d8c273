//! A text as its difference from the one before, so that a keystroke in a long file sends a few
//! bytes.

use crate::engine::source::same_ends;

/// The first `head` bytes of the old text, then `middle`, then its last `tail` bytes.
pub struct Patch<Text> {
    pub head: usize,
    pub middle: Text,
    pub tail: usize,
}

impl<'a> Patch<&'a str> {
    pub fn between(old: &str, new: &'a str) -> Self {
        let (mut head, mut tail) = same_ends(old.as_bytes(), new.as_bytes());
        while !new.is_char_boundary(head) {
            head -= 1;
        }
        while !new.is_char_boundary(new.len() - tail) {
            tail -= 1;
        }
        Patch {
            head,
            middle: &new[head..new.len() - tail],
            tail,
        }
    }
}

impl Patch<String> {
    pub fn apply(self, old: &str) -> String {
        if self.head == 0 && self.tail == 0 {
            return self.middle;
        }
        let ends = [
            old.get(..self.head),
            old.get(old.len().saturating_sub(self.tail)..),
        ];
        let [head, tail] = ends.map(Option::unwrap_or_default);
        [head, &self.middle, tail].concat()
    }
}
