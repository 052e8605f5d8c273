//! Reads one source, a piece at a time. A piece that an edit did not touch is not read again.

use std::rc::Rc;

use super::document::DocumentReader;
use super::list::{List, Next};
use super::parse::parse_first;
use super::piece::{Piece, PieceKind, Pieces, PlacedPiece};
use crate::engine::model::{
    Coverage, Inventory, NoPods, NotCounted, ReadError, ReadErrorKind, Span,
};
use crate::engine::read::formats::wrapped;
use crate::engine::read::syntax::Excerpt;
use crate::engine::source::{Source, same_ends};

/// After this many documents without an object, such as the lines of a log, further ones are only
/// counted. That bounds both the findings and the memory.
const MAX_LISTED_DOCUMENTS: usize = 100;

pub struct Cursor {
    pub pieces: Pieces,
    pub earlier: Option<Earlier>,
    reader: DocumentReader,
    open_list: Option<OpenList>,
    /// How many pieces so far held no object.
    without_objects: usize,
}

struct OpenList {
    list: Rc<List>,
    /// The index of the piece that its document starts with.
    head: usize,
    start: usize,
    whole_parses: Option<bool>,
}

/// The last reading of the same source, and how many bytes at each end are as they were.
pub struct Earlier {
    pub pieces: Rc<Pieces>,
    same_start: usize,
    same_end: usize,
}

impl Cursor {
    pub fn new(source: Source, earlier: Option<Rc<Pieces>>) -> Cursor {
        let reader = DocumentReader::of(&source);
        let earlier = earlier
            .filter(|pieces| DocumentReader::of(&pieces.source) == reader)
            .map(|pieces| {
                let (same_start, same_end) =
                    same_ends(pieces.source.text.as_bytes(), source.text.as_bytes());
                Earlier {
                    pieces,
                    same_start,
                    same_end,
                }
            });
        Cursor {
            pieces: Pieces {
                source,
                list: Vec::new(),
            },
            earlier,
            reader,
            open_list: None,
            without_objects: 0,
        }
    }

    pub fn is_done(&self) -> bool {
        self.open_list.is_none() && self.pieces.length() >= self.pieces.source.text.len()
    }

    /// Takes `found` for the whole source, in place of reading it.
    pub fn skip_source(&mut self, id: u32, found: Inventory) {
        let length = self.pieces.source.text.len();
        self.push(Piece::new(id, length, found, PieceKind::Dependent));
    }

    /// Reads one piece. If it is new, it gets this `id`.
    pub fn step(&mut self, id: u32) {
        let text = self.pieces.source.text.clone();
        let start = self.pieces.length();
        let rest = Excerpt::new(text.get(start..).unwrap_or_default(), id);
        if let Some(piece) = self.unchanged_piece(start, rest.as_str()) {
            self.push(piece);
        } else if let Some(open_list) = self.open_list.take() {
            self.read_in_list(open_list, &text, rest, id);
        } else if let Some((list, first_item)) = List::open(rest.as_str()) {
            let head = self.pieces.list.len();
            self.open_list = Some(OpenList {
                list: Rc::new(list),
                head,
                start,
                whole_parses: None,
            });
            self.push(Piece::new(
                id,
                first_item,
                Inventory::default(),
                PieceKind::Dependent,
            ));
        } else if let Some((length, found)) =
            wrapped::read_lines_before(rest, |after| List::open(after).is_some())
        {
            self.push(Piece::new(id, length, found, PieceKind::Dependent));
        } else {
            self.read_document(rest, id, PieceKind::Document);
        }
    }

    fn read_document(&mut self, text: Excerpt, id: u32, kind: PieceKind) {
        let mut found = Inventory::default();
        let length = self.reader.read_first(text, &mut found);
        self.push(Piece::new(id, length.max(1), found, kind));
    }

    fn read_in_list(&mut self, mut open_list: OpenList, text: &str, rest: Excerpt, id: u32) {
        let whole = Excerpt::new(text.get(open_list.start..).unwrap_or_default(), id);
        let mut whole_parses = || {
            *open_list
                .whole_parses
                .get_or_insert_with(|| parse_first(whole).outcome.is_ok())
        };
        let mut found = Inventory::default();
        let (length, kind) = match open_list
            .list
            .read_next(rest, &mut whole_parses, &mut found)
        {
            Next::Item(length) => (length, PieceKind::Item(open_list.list.clone())),
            Next::BrokenItem(length) => (length, PieceKind::Dependent),
            Next::End(length) => {
                return self.push(Piece::new(id, length, found, PieceKind::Dependent));
            }
            Next::Whole => {
                self.pieces.list.truncate(open_list.head);
                return self.read_document(whole, id, PieceKind::Dependent);
            }
        };
        self.open_list = Some(open_list);
        self.push(Piece::new(id, length, found, kind));
    }

    fn push(&mut self, piece: impl Into<Rc<Piece>>) {
        let piece = piece.into();
        let is_list_head = self
            .open_list
            .as_ref()
            .is_some_and(|open| open.head == self.pieces.list.len());
        if piece.found.objects.is_empty()
            && piece
                .found
                .documents
                .iter()
                .all(|own| is_skippable(&own.coverage))
            && !is_list_head
        {
            self.without_objects += 1;
            if self.without_objects > MAX_LISTED_DOCUMENTS {
                return self.skip(&piece);
            }
        }
        self.pieces.list.push(PlacedPiece {
            start: self.pieces.length(),
            piece,
        });
    }

    /// Adds a piece to the run of skipped ones that ends the list, or starts such a run.
    fn skip(&mut self, piece: &Piece) {
        let is_in_run = self
            .pieces
            .list
            .last()
            .is_some_and(|last| matches!(last.piece.kind, PieceKind::Skipped));
        if !is_in_run {
            let run = Piece::new(piece.id, 0, Inventory::default(), PieceKind::Skipped);
            self.pieces.list.push(PlacedPiece {
                start: self.pieces.length(),
                piece: Rc::new(run),
            });
        }
        let Some(run) = self
            .pieces
            .list
            .last_mut()
            .and_then(|last| Rc::get_mut(&mut last.piece))
        else {
            return;
        };
        let span = Span {
            piece: run.id,
            start: 0,
            end: 0,
        };
        run.length += piece.length;
        for document in &piece.found.documents {
            match run
                .found
                .documents
                .iter_mut()
                .find(|own| own.coverage == document.coverage)
            {
                Some(own) => own.count += 1,
                None => run.found.account(span, document.coverage.clone()),
            }
        }
        if let Some(refused) = run
            .found
            .documents
            .iter()
            .find(|own| own.coverage.is_not_counted())
        {
            run.found.errors = vec![ReadError {
                span,
                kind: ReadErrorKind::More(refused.count),
            }];
        }
    }

    fn unchanged_piece(&self, start: usize, rest: &str) -> Option<Rc<Piece>> {
        let Earlier {
            pieces,
            same_start,
            same_end,
        } = self.earlier.as_ref()?;
        let is_after_edit = rest.len() <= *same_end;
        let old_start = if is_after_edit {
            pieces.source.text.len() - rest.len()
        } else {
            start
        };
        let index = pieces
            .list
            .partition_point(|old| old.start + old.piece.length <= old_start);
        let old = pieces.list.get(index)?;
        // Where a piece ends is decided by the few bytes after it, too.
        let is_before_edit = start + old.piece.length + "---".len() <= *same_start;
        if old.start != old_start || !(is_after_edit || is_before_edit) {
            return None;
        }
        let is_read_alike = match (&old.piece.kind, &self.open_list) {
            (PieceKind::Document, None) => true,
            (PieceKind::Item(list), Some(open)) => {
                *list == open.list && list.still_ends_at(rest, old.piece.length)
            }
            _ => false,
        };
        is_read_alike.then(|| old.piece.clone())
    }
}

fn is_skippable(coverage: &Coverage) -> bool {
    coverage.is_blank()
        || matches!(
            coverage,
            Coverage::NotCounted(NotCounted::Error) | Coverage::NoPods(NoPods::Observations)
        )
}
