//! Text to read, and the way back from it to the bytes that the user gave.

use std::ops::Range;

use crate::engine::model::Span;

/// A part of a piece of input, perhaps cleaned up. Spans taken from it always point into the piece
/// as it was given.
#[derive(Clone, Copy)]
pub struct Excerpt<'a> {
    text: &'a str,
    piece: u32,
    /// Where it starts in its piece, or in `rewritten`.
    offset: usize,
    rewritten: Option<&'a Rewritten<'a>>,
    /// How many times it was handed back to be read again.
    rereads: u8,
}

/// An excerpt with some ranges replaced.
pub struct Rewritten<'a> {
    text: String,
    original: Excerpt<'a>,
    /// Each replacement, in order: where it is now, and what it replaced.
    edits: Vec<(Range<usize>, Range<usize>)>,
}

impl<'a> Excerpt<'a> {
    pub fn new(text: &'a str, piece: u32) -> Excerpt<'a> {
        Excerpt {
            text,
            piece,
            offset: 0,
            rewritten: None,
            rereads: 0,
        }
    }

    pub fn as_str(self) -> &'a str {
        self.text
    }

    /// The place of some bytes of [`Excerpt::as_str`].
    pub fn span(&self, bytes: Range<usize>) -> Span {
        let (start, end) = (self.offset + bytes.start, self.offset + bytes.end);
        match self.rewritten {
            Some(rewritten) => rewritten.span(start..end),
            None => Span {
                piece: self.piece,
                start: start as u32,
                end: end as u32,
            },
        }
    }

    /// The place of the line that holds the byte `at`, from there on.
    pub fn rest_of_line(&self, at: usize) -> Span {
        let line = self
            .text
            .get(at..)
            .and_then(|rest| rest.lines().next())
            .unwrap_or_default();
        self.span(at..at + line.trim_end().len())
    }

    /// A range that cuts a character, or runs past the end, gives no text.
    pub fn slice(self, bytes: Range<usize>) -> Excerpt<'a> {
        Excerpt {
            offset: self.offset + bytes.start,
            text: self.text.get(bytes).unwrap_or_default(),
            ..self
        }
    }

    /// Replaces ranges, given in order. One that overlaps an earlier one is passed over.
    pub fn rewrite<'r>(
        self,
        edits: impl IntoIterator<Item = (Range<usize>, &'r str)>,
    ) -> Rewritten<'a> {
        let mut rewritten = Rewritten {
            text: String::with_capacity(self.text.len()),
            original: self,
            edits: vec![],
        };
        let mut copied = 0;
        for (replaced, replacement) in edits {
            if let Some(kept) = self
                .text
                .get(copied..replaced.start)
                .filter(|_| self.text.get(replaced.clone()).is_some())
            {
                let start = rewritten.text.len() + kept.len();
                rewritten.text.extend([kept, replacement]);
                copied = replaced.end;
                rewritten
                    .edits
                    .push((start..start + replacement.len(), replaced));
            }
        }
        rewritten
            .text
            .push_str(self.text.get(copied..).unwrap_or_default());
        rewritten
    }

    /// The same text, to be read once more.
    pub fn reread(self) -> Excerpt<'a> {
        Excerpt {
            rereads: self.rereads.saturating_add(1),
            ..self
        }
    }

    pub fn rereads(self) -> u8 {
        self.rereads
    }
}

impl Rewritten<'_> {
    pub fn excerpt(&self) -> Excerpt<'_> {
        Excerpt {
            text: &self.text,
            offset: 0,
            rewritten: Some(self),
            ..self.original
        }
    }

    /// What was deleted at either edge stays outside; a replacement that is partly inside counts
    /// whole.
    fn span(&self, bytes: Range<usize>) -> Span {
        let last_before = |count: usize| self.edits.get(count.checked_sub(1)?);
        let start = match last_before(
            self.edits
                .partition_point(|(now, _)| now.start <= bytes.start),
        ) {
            Some((now, was)) if bytes.start < now.end => was.start,
            Some((now, was)) => was.end + (bytes.start - now.end),
            None => bytes.start,
        };
        let end = match last_before(self.edits.partition_point(|(now, _)| now.start < bytes.end)) {
            Some((now, was)) => was.end + bytes.end.saturating_sub(now.end),
            None => bytes.end,
        };
        self.original.span(if bytes.is_empty() {
            end..end
        } else {
            start..end
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_in_rewritten_text_point_into_the_original() {
        let original = "$ x\n\u{a0}cpu: 1\n```";
        let rewritten = Excerpt::new(original, 7).rewrite([(0..4, ""), (4..6, " "), (13..16, "")]);
        let excerpt = rewritten.excerpt();
        assert_eq!(excerpt.as_str(), " cpu: 1\n");
        assert_eq!(
            excerpt.span(1..4),
            Span {
                piece: 7,
                start: 6,
                end: 9
            }
        );
        assert_eq!(
            excerpt.span(0..8),
            Span {
                piece: 7,
                start: 4,
                end: 13
            }
        );
        assert_eq!(
            excerpt.slice(6..7).span(0..1),
            Span {
                piece: 7,
                start: 11,
                end: 12
            }
        );
    }
}
