//! From spans back to the text as the user gave it.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;

use super::pieces::{Pieces, Placed};
use crate::engine::model::Span;
use crate::engine::read::syntax::count_line_breaks;
use crate::engine::source::Source;

/// Turns spans into places in the text as the user gave it.
#[derive(Default)]
pub struct SourceMap {
    sources: Vec<Source>,
    /// For each source, its pieces, and the line breaks before each of them.
    pieces: Vec<(Rc<Pieces>, OnceCell<Vec<usize>>)>,
    /// For each piece's id, its source and its start.
    places: HashMap<u32, (usize, usize)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    /// An index into [`SourceMap::sources`].
    pub source: usize,
    pub bytes: Range<usize>,
}

impl SourceMap {
    pub(super) fn add(&mut self, pieces: Rc<Pieces>) {
        let source = self.sources.len();
        self.places.extend(
            pieces
                .list
                .iter()
                .map(|placed| (placed.piece.id, (source, placed.start))),
        );
        self.sources.push(pieces.source.clone());
        self.pieces.push((pieces, OnceCell::new()));
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// None for a span that is nowhere.
    pub fn locate(&self, span: Span) -> Option<Location> {
        let &(source, start) = self.places.get(&span.piece)?;
        Some(Location {
            source,
            bytes: start + span.start as usize..start + span.end as usize,
        })
    }

    /// The line that it starts on, from 1.
    pub fn line(&self, location: &Location) -> usize {
        1 + self
            .breaks_before(location.source, location.bytes.start)
            .unwrap_or(0)
    }

    fn breaks_before(&self, source: usize, at: usize) -> Option<usize> {
        let (pieces, breaks) = self.pieces.get(source)?;
        let text = pieces.source.text.as_bytes();
        let within = |Placed { start, piece }: &Placed, length: usize| {
            let text = text.get(*start..start + piece.length).unwrap_or_default();
            piece
                .lines
                .get_or_init(|| LineIndex::new(text))
                .breaks_before(text, length)
        };
        let totals = || {
            running_totals(
                &mut pieces
                    .list
                    .iter()
                    .map(|placed| within(placed, placed.piece.length)),
            )
        };
        let index = pieces
            .list
            .partition_point(|placed| placed.start <= at)
            .checked_sub(1)?;
        let placed = pieces.list.get(index)?;
        Some(breaks.get_or_init(totals).get(index)? + within(placed, at - placed.start))
    }
}

/// The line breaks before each block of a piece, and in all of it. It is kept with the piece, so an edit recounts little.
pub struct LineIndex(Vec<usize>);

impl LineIndex {
    const BLOCK: usize = 2048;

    fn new(text: &[u8]) -> LineIndex {
        LineIndex(running_totals(
            &mut text.chunks(Self::BLOCK).map(count_line_breaks),
        ))
    }

    fn breaks_before(&self, text: &[u8], at: usize) -> usize {
        match (
            text.get(at - at % Self::BLOCK..at),
            self.0.get(at / Self::BLOCK),
        ) {
            (Some(rest), Some(before)) if at < text.len() => before + count_line_breaks(rest),
            _ => self.0.last().copied().unwrap_or(0),
        }
    }
}

/// 0, and then the sum after each term.
fn running_totals(terms: &mut dyn Iterator<Item = usize>) -> Vec<usize> {
    let mut totals = vec![0];
    let mut sum = 0;
    for term in terms {
        sum += term;
        totals.push(sum);
    }
    totals
}
