//! Reads all sources, in steps.

use std::mem;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;

use super::cursor::Cursor;
use super::piece::Pieces;
use super::reading::Reading;
use crate::engine::model::{Coverage, Inventory, Limit, NoPods, NotCounted, ReadErrorKind, Span};
use crate::engine::read::fields::in_force::{self, Definitions};
use crate::engine::read::formats::signs;
use crate::engine::source::{Provenance, Source, Unreadable};

/// Reads all of `sources` at once.
pub fn read(sources: &[Source]) -> Reading {
    Reader::default().read(sources)
}

/// Keeps what it read, so that after an edit only the pieces that changed are read again.
#[derive(Default)]
pub struct Reader {
    /// The sources that are still to be read, the next one last.
    waiting: Vec<Source>,
    cursor: Option<Cursor>,
    finished: Vec<Rc<Pieces>>,
    finished_bytes: usize,
    /// What the sources so far have taken of [`Limit::Size`].
    accepted_bytes: usize,
    /// The last reading of each source, by its name.
    earlier: HashMap<Arc<str>, Rc<Pieces>>,
    last_id: u32,
    /// What every piece that is kept was read with.
    definitions: Rc<Definitions>,
    /// This input is being read a second time, with the definitions that it turned out to hold.
    is_rereading: bool,
}

pub enum Step {
    /// The bytes of input that have been read.
    Working {
        done: usize,
    },
    Done(Box<Reading>),
}

impl Reader {
    /// Starts on new input, giving up any that was under way.
    pub fn begin(&mut self, sources: &[Source]) {
        let mut known = mem::take(&mut self.earlier);
        if let Some(Cursor {
            pieces, earlier, ..
        }) = self.cursor.take()
        {
            // A reading that was given up may have got less far than the one before it.
            self.finished.push(match earlier {
                Some(earlier) if earlier.pieces.length() > pieces.length() => earlier.pieces,
                _ => Rc::new(pieces),
            });
        }
        for pieces in self.finished.drain(..) {
            known.insert(pieces.source.name.clone(), pieces);
        }
        self.earlier = sources
            .iter()
            .filter_map(|source| known.remove_entry(&source.name))
            .collect();
        self.waiting = sources.iter().rev().cloned().collect();
        self.finished_bytes = 0;
        self.accepted_bytes = 0;
        self.is_rereading = false;
    }

    /// Reads a document, or an item of a `List`.
    pub fn step(&mut self) -> Step {
        self.last_id = self.last_id.checked_add(1).unwrap_or(1);
        let mut cursor = if let Some(mut cursor) = self.cursor.take() {
            in_force::with(&self.definitions, || cursor.step(self.last_id));
            cursor
        } else if let Some(source) = self.waiting.pop() {
            self.open(source)
        } else {
            return self.finish();
        };
        let done = self.finished_bytes.saturating_add(cursor.pieces.length());
        if cursor.is_done() {
            cursor.pieces.list.shrink_to_fit();
            self.finished.push(Rc::new(cursor.pieces));
            self.finished_bytes = done;
        } else {
            self.cursor = Some(cursor);
        }
        Step::Working { done }
    }

    /// A definition may stand after the objects that it is for, or in another source.
    fn finish(&mut self) -> Step {
        let reading = Reading::gather(self.finished.iter());
        let definitions = Definitions::of(&reading.inventory);
        if self.is_rereading || definitions == *self.definitions {
            return Step::Done(Box::new(reading));
        }
        let sources: Vec<Source> = self
            .finished
            .drain(..)
            .map(|pieces| pieces.source.clone())
            .collect();
        self.earlier.clear();
        self.begin(&sources);
        self.definitions = Rc::new(definitions);
        self.is_rereading = true;
        Step::Working { done: 0 }
    }

    pub fn read(&mut self, sources: &[Source]) -> Reading {
        self.begin(sources);
        loop {
            if let Step::Done(reading) = self.step() {
                return *reading;
            }
        }
    }

    fn open(&mut self, source: Source) -> Cursor {
        let unread = self.account_unread(&source);
        if unread.is_none() {
            self.accepted_bytes += source.text.len();
        }
        let earlier = self.earlier.remove(&source.name);
        let mut cursor = Cursor::new(source, earlier);
        if let Some(found) = unread {
            cursor.skip_source(self.last_id, found);
        }
        cursor
    }

    /// None if the source is to be read.
    fn account_unread(&self, source: &Source) -> Option<Inventory> {
        let span = Span {
            piece: self.last_id,
            start: 0,
            end: 0,
        };
        let is_too_large = source.provenance == Provenance::Unreadable(Unreadable::TooLarge)
            || self.accepted_bytes.saturating_add(source.text.len()) > Limit::Size.max();
        let mut found = Inventory::default();
        match &source.provenance {
            _ if is_too_large => found.refuse(span, ReadErrorKind::Limit(Limit::Size)),
            Provenance::Unreadable(why) => {
                found.account(
                    span,
                    Coverage::NotCounted(NotCounted::Unreadable(why.clone())),
                );
            }
            _ if source.text.is_empty() => found.account(span, Coverage::NoPods(NoPods::Empty)),
            _ if is_binary(&source.text) => found.refuse(span, ReadErrorKind::Binary),
            Provenance::InFolder if !signs::may_be_meant(&source.text) => {
                found.account(span, Coverage::NoPods(NoPods::Unrelated));
            }
            _ => return None,
        }
        Some(found)
    }
}

/// A stray control character is a syntax error in its own document. Many of them near the start
/// are no text at all.
pub(super) fn is_binary(text: &str) -> bool {
    let is_odd = |c: &char| {
        *c == char::REPLACEMENT_CHARACTER || (c.is_control() && !"\t\n\r\u{1b}".contains(*c))
    };
    let start = || text.chars().take(512);
    start().filter(is_odd).count() * 10 > start().count()
}
