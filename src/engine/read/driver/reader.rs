//! Reads all sources, in steps.

use std::mem;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;

use super::map::SourceMap;
use super::pieces::{Cursor, Pieces};
use crate::engine::model::{Inventory, Limit, ReadErrorKind};
use crate::engine::read::formats;
use crate::engine::source::Source;

/// Reads all of `sources` at once.
pub fn read(sources: &[Source]) -> Reading {
    Reader::default().read(sources)
}

/// Reads in steps, and keeps what it read, so that after an edit only the pieces that changed are read again.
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
}

pub enum Step {
    /// The bytes of input that have been read.
    Working {
        done: usize,
    },
    Done(Reading),
}

#[derive(Default)]
pub struct Reading {
    pub inventory: Inventory,
    pub map: SourceMap,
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
            let earlier = earlier
                .map(|earlier| earlier.pieces)
                .filter(|earlier| earlier.length() > pieces.length());
            self.finished
                .push(earlier.unwrap_or_else(|| Rc::new(pieces)));
        }
        known.extend(
            self.finished
                .drain(..)
                .map(|pieces| (pieces.source.name.clone(), pieces)),
        );
        self.earlier.extend(
            sources
                .iter()
                .filter_map(|source| known.remove_entry(&source.name)),
        );
        self.waiting = sources.iter().rev().cloned().collect();
        (self.finished_bytes, self.accepted_bytes) = (0, 0);
    }

    /// Reads a document, or an item of a `List`.
    pub fn step(&mut self) -> Step {
        self.last_id = self.last_id.checked_add(1).unwrap_or(1);
        let mut cursor = match self.cursor.take() {
            Some(mut cursor) => {
                cursor.step(self.last_id);
                cursor
            }
            None => match self.waiting.pop() {
                Some(source) => self.open(source),
                None => return Step::Done(self.gather()),
            },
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

    pub(super) fn read(&mut self, sources: &[Source]) -> Reading {
        self.begin(sources);
        loop {
            if let Step::Done(reading) = self.step() {
                return reading;
            }
        }
    }

    fn open(&mut self, source: Source) -> Cursor {
        let refusal = if self.accepted_bytes.saturating_add(source.text.len()) > Limit::Size.max() {
            Some(ReadErrorKind::Limit(Limit::Size))
        } else {
            is_binary(&source.text).then_some(ReadErrorKind::Binary)
        };
        let earlier = self.earlier.remove(&source.name);
        let mut cursor = Cursor::new(source, earlier);
        match refusal {
            Some(read_error) => cursor.refuse(self.last_id, read_error),
            None => self.accepted_bytes += cursor.pieces.source.text.len(),
        }
        cursor
    }

    fn gather(&self) -> Reading {
        let mut reading = Reading::default();
        for pieces in &self.finished {
            pieces
                .list
                .iter()
                .for_each(|placed| reading.inventory.append(&placed.piece.found));
            reading.map.add(pieces.clone());
        }
        formats::finish(&mut reading.inventory);
        reading
    }
}

/// A stray control character is a syntax error in its own document. Many of them near the start are no text at all.
pub(super) fn is_binary(text: &str) -> bool {
    let is_odd = |c: &char| {
        *c == char::REPLACEMENT_CHARACTER || (c.is_control() && !"\t\n\r\u{1b}".contains(*c))
    };
    let (seen, odd) = text.chars().take(512).fold((0, 0), |(seen, odd), c| {
        (seen + 1, odd + usize::from(is_odd(&c)))
    });
    odd * 10 > seen
}
