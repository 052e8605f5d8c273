//! From spans back to the text as the user gave it.

use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::lines::{LineIndex, running_totals};
use super::piece::{Pieces, PlacedPiece};
use crate::engine::model::Span;
use crate::engine::read::syntax::count_line_breaks;
use crate::engine::source::{Origin, Provenance, Source};

/// How Helm starts each document that it prints.
const TEMPLATE_COMMENT: &str = "# Source: ";

#[derive(Default)]
pub struct SourceMap {
    sources: Vec<Source>,
    /// For each source, its pieces, and the line breaks before each of them.
    pieces: Vec<(Rc<Pieces>, OnceCell<Vec<usize>>)>,
    /// For each piece's id, its source and its start.
    places: HashMap<u32, (usize, usize)>,
    /// How many rendered values each written one gives, by its hash.
    uses: OnceCell<HashMap<u64, usize>>,
}

/// A range of a source that was read, which may be rendered text.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    /// An index into [`SourceMap::sources`].
    pub source: usize,
    pub bytes: Range<usize>,
}

/// A range of a file that the user can open.
pub struct Written<'a> {
    pub file: &'a Source,
    pub bytes: Range<usize>,
    pub line: usize,
}

impl SourceMap {
    pub(super) fn add(&mut self, pieces: Rc<Pieces>) {
        let source = self.sources.len();
        for placed in &pieces.list {
            self.places.insert(placed.piece.id, (source, placed.start));
        }
        self.sources.push(pieces.source.clone());
        self.pieces.push((pieces, OnceCell::new()));
    }

    pub(super) fn pieces(&self, source: usize) -> &Rc<Pieces> {
        &self.pieces[source].0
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

    /// Where the user wrote it: for rendered text, in the values, patch or template that set it.
    pub fn written(&self, span: Span) -> Option<Written<'_>> {
        let location = self.locate(span)?;
        if let Some((_, origin)) = self.origin(&location) {
            return Some(Written::at(origin));
        }
        Some(Written {
            file: &self.sources[location.source],
            line: self.line(&location),
            bytes: location.bytes,
        })
    }

    /// The name of the source that was read.
    pub fn file_name(&self, span: Span) -> Option<&str> {
        Some(&self.sources[self.places.get(&span.piece)?.0].name)
    }

    /// In rendered text, the nearest range with a known origin.
    pub fn origin(&self, location: &Location) -> Option<&(Range<usize>, Origin)> {
        match &self.sources[location.source].provenance {
            Provenance::Rendered(origins) => origins.find(&location.bytes),
            _ => None,
        }
    }

    pub fn is_rendered(&self, span: Span) -> bool {
        let source = self
            .locate(span)
            .map(|location| &self.sources[location.source]);
        source.is_some_and(|source| matches!(source.provenance, Provenance::Rendered(_)))
    }

    /// Whether changing what is written at `origin` would change more than one rendered value.
    pub fn is_rendered_twice(&self, origin: &Origin) -> bool {
        let uses = self.uses.get_or_init(|| {
            let mut uses = HashMap::default();
            for source in &self.sources {
                if let Provenance::Rendered(origins) = &source.provenance {
                    for (_, origin) in &origins.0 {
                        *uses.entry(hash_of(origin)).or_default() += 1;
                    }
                }
            }
            uses
        });
        uses.get(&hash_of(origin)).is_some_and(|count| *count > 1)
    }

    /// The template that Helm's output names above the document at `span`.
    pub fn template(&self, span: Span) -> Option<&str> {
        let &(source, start) = self.places.get(&span.piece)?;
        let source = &self.sources[source];
        if matches!(source.provenance, Provenance::Rendered(_)) {
            return None;
        }
        let rest = source.text.get(start..)?.trim_ascii_start();
        rest.strip_prefix(TEMPLATE_COMMENT)?
            .lines()
            .next()
            .map(str::trim_end)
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
        let breaks_within = |PlacedPiece { start, piece }: &PlacedPiece, length: usize| {
            let text = text.get(*start..start + piece.length).unwrap_or_default();
            piece
                .lines
                .get_or_init(|| LineIndex::new(text))
                .breaks_before(text, length)
        };
        let breaks_before_piece = breaks.get_or_init(|| {
            running_totals(
                pieces
                    .list
                    .iter()
                    .map(|placed| breaks_within(placed, placed.piece.length)),
            )
        });
        let index = pieces
            .list
            .partition_point(|placed| placed.start <= at)
            .checked_sub(1)?;
        let placed = &pieces.list[index];
        Some(breaks_before_piece[index] + breaks_within(placed, at - placed.start))
    }
}

/// One default is several values if each alias or release overrides it in its own place.
fn hash_of(origin: &Origin) -> u64 {
    let overridden = origin
        .overridden_in()
        .map(|(layer, keys)| (&layer.file.name, &layer.bytes, keys));
    FixedState::default().hash_one((&origin.file.name, &origin.bytes, overridden))
}

impl Written<'_> {
    pub fn at(origin: &Origin) -> Written<'_> {
        let before = origin
            .file
            .text
            .as_bytes()
            .get(..origin.bytes.start)
            .unwrap_or_default();
        Written {
            file: &origin.file,
            bytes: origin.bytes.clone(),
            line: 1 + count_line_breaks(before),
        }
    }
}
