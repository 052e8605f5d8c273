//! What was read from all sources, once what depends on several documents is settled.

use std::rc::Rc;

use super::map::SourceMap;
use super::piece::Pieces;
use crate::engine::model::{
    Body, Coverage, Document, Guessed, InputFormat, Inventory, NoPods, NotCounted, NoteKind,
    ReadError, ReadErrorKind, Span,
};
use crate::engine::read::kinds::{operators, release};
use crate::engine::source::{Provenance, Source};

#[derive(Default)]
pub struct Reading {
    pub inventory: Inventory,
    pub map: SourceMap,
}

impl Reading {
    pub(super) fn gather<'a>(sources: impl Iterator<Item = &'a Rc<Pieces>>) -> Reading {
        let mut reading = Reading::default();
        for pieces in sources {
            append_source(pieces, &mut reading.inventory);
            reading.map.add(pieces.clone());
        }
        settle(&mut reading.inventory);
        reading
    }

    /// The reading of some of its sources, by their indices.
    pub fn only(&self, sources: impl IntoIterator<Item = usize>) -> Reading {
        let pieces: Vec<_> = sources
            .into_iter()
            .map(|source| self.map.pieces(source))
            .collect();
        Reading::gather(pieces.into_iter())
    }

    /// What one source holds, whatever the others do.
    pub fn found_in(&self, source: usize) -> impl Iterator<Item = &Inventory> {
        self.map
            .pieces(source)
            .list
            .iter()
            .map(|placed| &placed.piece.found)
    }

    /// Makes it an error if there is nothing to work on. An empty pipe is one even beside files,
    /// since the command before it has failed.
    pub fn require_input(&mut self, has_targets: bool) {
        let mut blank = Vec::new();
        let mut has_input = has_targets;
        for (index, document) in self.inventory.documents.iter().enumerate() {
            let Some(source) = self
                .source_of(document.span)
                .filter(|own| !own.is_house_rules())
            else {
                continue;
            };
            if document.coverage.is_blank() {
                blank.push((index, source.provenance.clone()));
            } else {
                has_input = true;
            }
        }
        if !has_input && blank.is_empty() {
            return self.inventory.refuse(Span::NOWHERE, ReadErrorKind::NoInput);
        }
        let documents = &mut self.inventory.documents;
        let is_empty = |index: usize| documents[index].coverage == Coverage::NoPods(NoPods::Empty);
        let empty_pipe = blank
            .iter()
            .find(|(index, from)| *from == Provenance::Piped && is_empty(*index));
        let to_blame = if has_input {
            empty_pipe
        } else {
            empty_pipe.or(blank.first())
        };
        let Some((index, provenance)) = to_blame else {
            return;
        };
        let kind = if is_empty(*index) || *provenance == Provenance::InFolder {
            ReadErrorKind::NoInput
        } else {
            ReadErrorKind::NoObject
        };
        documents[*index].coverage = Coverage::NotCounted(NotCounted::Error);
        self.inventory.errors.push(ReadError {
            span: documents[*index].span,
            kind,
        });
        if !has_input {
            self.inventory.notes.clear();
        }
    }

    fn source_of(&self, span: Span) -> Option<&Source> {
        Some(&self.map.sources()[self.map.locate(span)?.source])
    }
}

/// kubectl refuses a file in which any document is no object, so among whole objects that is an
/// error, and not some other tool's data or a cut.
fn append_source(pieces: &Pieces, inventory: &mut Inventory) {
    let all_found = || pieces.list.iter().map(|placed| &placed.piece.found);
    let has_objects = |found: &Inventory| found.documents.iter().any(|document| document.is_object);
    let is_manifests = all_found().any(has_objects)
        && !all_found().any(|found| is_taken_for(found, InputFormat::Wrapped));
    let mut follows_object = false;
    for found in all_found() {
        match found.documents.as_slice() {
            [only] if is_manifests && only.coverage == Coverage::NoPods(NoPods::Unrelated) => {
                let kind = if only.count > 1 {
                    ReadErrorKind::More(only.count)
                } else {
                    ReadErrorKind::NoObject
                };
                inventory.errors.push(ReadError {
                    span: only.span,
                    kind,
                });
                inventory.documents.push(Document {
                    coverage: Coverage::NotCounted(NotCounted::Error),
                    ..only.clone()
                });
            }
            [only]
                if follows_object && only.coverage == Coverage::Guessed(Guessed::WithoutType) =>
            {
                inventory.refuse(only.span, ReadErrorKind::NoKind)
            }
            _ => inventory.append(found),
        }
        follows_object |= has_objects(found);
    }
    if all_found().all(|found| found.documents.is_empty()) {
        let piece = pieces.list.first().map_or(0, |first| first.piece.id);
        inventory.account(
            Span {
                piece,
                start: 0,
                end: 0,
            },
            Coverage::NoPods(NoPods::Empty),
        );
    }
}

fn is_taken_for(found: &Inventory, format: InputFormat) -> bool {
    found
        .notes
        .iter()
        .any(|note| matches!(note.kind, NoteKind::TakenFor(own) if own == format))
}

pub(super) fn settle(inventory: &mut Inventory) {
    operators::finish(inventory);
    release::settle_by_labels(inventory);
    // Beside workloads, a table of pods is part of the terminal session around them.
    if inventory
        .objects
        .iter()
        .any(|object| matches!(object.body, Body::Workload(_)))
    {
        for document in &mut inventory.documents {
            if document.coverage == Coverage::NotCounted(NotCounted::Listing) {
                document.coverage = Coverage::NoPods(NoPods::Prose);
            }
        }
    }
}
