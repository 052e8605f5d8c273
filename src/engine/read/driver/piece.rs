//! A piece of a source: a document, or an item of a `List`.

use std::cell::OnceCell;
use std::rc::Rc;

use super::lines::LineIndex;
use super::list::List;
use crate::engine::model::Inventory;
use crate::engine::source::Source;

/// A source's pieces. They follow one another with no gap.
pub struct Pieces {
    pub source: Source,
    pub list: Vec<PlacedPiece>,
}

pub struct PlacedPiece {
    pub start: usize,
    pub piece: Rc<Piece>,
}

/// Nothing in it depends on where it stands, so an edit that only moves it need not reread it.
pub struct Piece {
    pub id: u32,
    pub length: usize,
    pub found: Inventory,
    pub lines: OnceCell<LineIndex>,
    pub kind: PieceKind,
}

pub enum PieceKind {
    Document,
    Item(Rc<List>),
    /// Its reading depends on text outside it, so it is always read again.
    Dependent,
    /// A run of documents without objects, of which only the number is kept.
    Skipped,
}

impl Piece {
    pub fn new(id: u32, length: usize, found: Inventory, kind: PieceKind) -> Piece {
        Piece {
            id,
            length,
            found,
            lines: OnceCell::new(),
            kind,
        }
    }
}

impl Pieces {
    /// The bytes that have been read.
    pub fn length(&self) -> usize {
        self.list
            .last()
            .map_or(0, |last| last.start + last.piece.length)
    }
}
