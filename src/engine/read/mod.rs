//! Text to model, a file per input form.

pub mod syntax;

use std::ops::Range;

use super::model::{Inventory, Span};
use super::source::Source;

/// Reads all of `sources` at once.
pub fn read(sources: &[Source]) -> Reading {
    let mut reader = Reader::default();
    reader.begin(sources);
    loop {
        if let Step::Done(reading) = reader.step() {
            return reading;
        }
    }
}

/// Reads in steps, and keeps what it read, so that after an edit only the pieces that changed are read again.
#[derive(Default)]
pub struct Reader {
    sources: Vec<Source>,
}

pub enum Step {
    /// Bytes of input.
    Working {
        done: usize,
        total: usize,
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
        self.sources = sources.to_vec();
    }

    /// Reads a document, or an item of a `List`.
    pub fn step(&mut self) -> Step {
        Step::Done(Reading {
            inventory: Inventory::default(),
            map: SourceMap { sources: std::mem::take(&mut self.sources) },
        })
    }
}

/// Turns spans into places in the text as the user gave it.
#[derive(Default)]
pub struct SourceMap {
    sources: Vec<Source>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    /// An index into [`SourceMap::sources`].
    pub source: usize,
    pub bytes: Range<usize>,
}

impl SourceMap {
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// None for a span that is nowhere.
    pub fn locate(&self, _span: Span) -> Option<Location> {
        None
    }

    /// The line that it starts on, from 1. This is called for every finding, so it must not count from the top.
    pub fn line(&self, _location: &Location) -> usize {
        1
    }
}
