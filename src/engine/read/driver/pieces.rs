//! One source, read a piece at a time. A piece that an edit did not touch is taken over from the reading before.

use std::cell::OnceCell;
use std::rc::Rc;

use super::document;
use super::list::{List, Next};
use super::map::LineIndex;
use crate::engine::model::{Inventory, ReadError, ReadErrorKind};
use crate::engine::read::formats;
use crate::engine::read::syntax::Excerpt;
use crate::engine::source::{Source, same_ends};

/// A source's pieces so far. They follow one another with no gap.
pub struct Pieces {
    pub source: Source,
    pub list: Vec<Placed>,
}

pub struct Placed {
    pub start: usize,
    pub piece: Rc<Piece>,
}

/// A document, or an item of a `List`. Nothing in it depends on where it stands.
pub struct Piece {
    pub id: u32,
    pub length: usize,
    pub found: Inventory,
    pub lines: OnceCell<LineIndex>,
    role: Role,
}

enum Role {
    Document,
    Item(Rc<List>),
    /// Its reading depends on text outside it, so it is never taken over.
    Dependent,
}

/// The reading of one source, under way.
pub struct Cursor {
    pub pieces: Pieces,
    pub earlier: Option<Earlier>,
    open: Option<OpenList>,
}

struct OpenList {
    list: Rc<List>,
    /// The piece that its document starts with.
    head: usize,
    start: usize,
    whole_parses: Option<bool>,
}

/// The last reading of the same source, and how many bytes at each end of the text are as they were.
pub struct Earlier {
    pub pieces: Rc<Pieces>,
    same_start: usize,
    same_end: usize,
}

impl Pieces {
    pub fn length(&self) -> usize {
        self.list
            .last()
            .map_or(0, |last| last.start + last.piece.length)
    }
}

impl Cursor {
    pub fn new(source: Source, earlier: Option<Rc<Pieces>>) -> Cursor {
        let earlier = earlier.map(|pieces| {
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
            open: None,
        }
    }

    pub fn is_done(&self) -> bool {
        self.open.is_none() && self.pieces.length() >= self.pieces.source.text.len()
    }

    /// Gives the whole source one error, in place of reading it.
    pub fn refuse(&mut self, id: u32, kind: ReadErrorKind) {
        let text = &self.pieces.source.text;
        let errors = vec![ReadError {
            span: Excerpt::new(text, id).span(0..0),
            kind,
        }];
        self.push(
            id,
            text.len(),
            Inventory {
                errors,
                ..Inventory::default()
            },
            Role::Dependent,
        );
    }

    /// Reads one piece. If it is new, it gets this `id`.
    pub fn step(&mut self, id: u32) {
        let source = self.pieces.source.clone();
        let start = self.pieces.length();
        let rest = Excerpt::new(source.text.get(start..).unwrap_or_default(), id);
        if let Some(piece) = self.unchanged_piece(start, rest.as_str()) {
            self.pieces.list.push(Placed { start, piece });
        } else if let Some(open) = self.open.take() {
            self.read_in_list(open, &source.text, rest, id);
        } else if let Some((list, first_item)) = List::open(rest.as_str()) {
            self.open = Some(OpenList {
                list: Rc::new(list),
                head: self.pieces.list.len(),
                start,
                whole_parses: None,
            });
            self.push(id, first_item, Inventory::default(), Role::Dependent);
        } else if let Some((length, found)) =
            formats::command_before(rest, &|after| List::open(after).is_some())
        {
            self.push(id, length, found, Role::Dependent);
        } else {
            self.read_document(rest, id, Role::Document);
        }
    }

    fn read_document(&mut self, text: Excerpt, id: u32, role: Role) {
        let mut found = Inventory::default();
        let length = document::read_first(text, &mut found);
        self.push(id, length.max(1), found, role);
    }

    fn read_in_list(&mut self, mut open: OpenList, text: &str, rest: Excerpt, id: u32) {
        let whole = Excerpt::new(text.get(open.start..).unwrap_or_default(), id);
        let mut whole_parses = || {
            *open
                .whole_parses
                .get_or_insert_with(|| document::first_parses(whole))
        };
        let mut found = Inventory::default();
        match open.list.read_next(rest, &mut whole_parses, &mut found) {
            Next::Item(length) => self.push(id, length, found, Role::Item(open.list.clone())),
            Next::BrokenItem(length) => self.push(id, length, found, Role::Dependent),
            Next::End(length) => return self.push(id, length, found, Role::Dependent),
            Next::Whole => {
                self.pieces.list.truncate(open.head);
                return self.read_document(whole, id, Role::Dependent);
            }
        }
        self.open = Some(open);
    }

    fn push(&mut self, id: u32, length: usize, found: Inventory, role: Role) {
        let piece = Rc::new(Piece {
            id,
            length,
            found,
            lines: OnceCell::new(),
            role,
        });
        self.pieces.list.push(Placed {
            start: self.pieces.length(),
            piece,
        });
    }

    fn unchanged_piece(&self, start: usize, rest: &str) -> Option<Rc<Piece>> {
        let Earlier {
            pieces,
            same_start,
            same_end,
        } = self.earlier.as_ref()?;
        let is_after_edit = rest.len() <= *same_end;
        let was_at = if is_after_edit {
            pieces.source.text.len() - rest.len()
        } else {
            start
        };
        let Placed {
            start: found_at,
            piece,
        } = pieces.list.get(
            pieces
                .list
                .partition_point(|placed| placed.start + placed.piece.length <= was_at),
        )?;
        // Where a piece ends is decided by the few bytes after it, too.
        let is_unchanged = *found_at == was_at
            && (is_after_edit || start + piece.length + "---".len() <= *same_start);
        let has_same_role = match (&piece.role, &self.open) {
            (Role::Document, None) => true,
            (Role::Item(list), Some(open)) => {
                *list == open.list && is_unchanged && list.still_ends_at(rest, piece.length)
            }
            _ => false,
        };
        (is_unchanged && has_same_role).then(|| piece.clone())
    }
}
