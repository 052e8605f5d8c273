//! A parsed piece: one flat list of cells that point into the text, so that parsing allocates
//! nothing per value.

use std::cell::{OnceCell, RefCell};
use std::mem;

use super::record::{self, Syntax, Use, Uses};
use super::{Excerpt, Node, json, scan, yaml};
use crate::engine::model::{Alias, Block, Span};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// Keys and values follow in turn, up to the cell `link`.
    Map,
    /// Items follow, up to the cell `link`.
    List,
    /// Stands for the cell `link`.
    Alias,
    /// An unquoted scalar whose text is its value.
    Plain,
    /// A string whose value is its text between the quotes.
    Quoted,
    /// An unquoted scalar whose value is in `encoded[link]`.
    DecodedPlain,
    /// A string whose value is in `encoded[link]`.
    Decoded,
    /// A value that podfit has no use for, ending before the cell `link`.
    Unread,
}

/// Whether the value of this key, as written, is always bulky and never says what a pod asks for.
#[inline(always)]
pub(super) fn is_never_read(key: &[u8]) -> bool {
    matches!(
        key,
        b"managedFields" | b"\"managedFields\"" | b"openAPIV3Schema" | b"\"openAPIV3Schema\""
    )
}

/// A scalar with escapes or folded lines.
struct Encoded {
    value: OnceCell<Box<str>>,
    layout: Layout,
}

/// What it takes to decode a scalar later.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    Json,
    /// The column of its parent, and its end with the blank lines that a block scalar may keep.
    Yaml {
        indent: usize,
        end: usize,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub kind: Kind,
    pub start: u32,
    pub end: u32,
    pub link: u32,
}

/// One YAML document or JSON value.
pub struct Tree<'t> {
    pub(super) text: &'t str,
    pub(super) cells: Vec<Cell>,
    origin: Excerpt<'t>,
    encoded: Vec<Encoded>,
    building: bool,
    /// Some mapping has a `<<` key. Without one, look-ups need not watch for it.
    pub(super) has_merges: bool,
    /// The cells that are aliases.
    pub(super) alias_cells: Vec<u32>,
    /// Keys that a reader found twice in one mapping: the cells of the later key and of the one
    /// that it replaces.
    duplicates: RefCell<Vec<(u32, u32)>>,
    /// What readers do with each cell, while that is being recorded.
    uses: Option<Uses>,
}

/// A key written twice in one mapping. The later one wins whole.
pub struct Duplicate<'a> {
    pub key: &'a str,
    pub lost: Block,
    pub kept: Span,
}

impl<'t> Tree<'t> {
    /// The outermost value; absent if the text holds only comments.
    pub fn root(&self) -> Node<'_> {
        Node::root(self)
    }

    /// The repeated keys among those that were looked up or listed so far, in the order of the
    /// text.
    pub fn duplicates(&self) -> Vec<Duplicate<'_>> {
        let mut pairs = self.duplicates.take();
        pairs.sort_unstable();
        pairs.dedup_by_key(|pair| pair.0);
        let describe = |(kept, lost)| Duplicate {
            key: self.scalar(kept).unwrap_or_default(),
            lost: Block {
                key: self.span(lost),
                body: self.span(lost + 1),
                shared: false,
            },
            kept: self.span(kept),
        };
        pairs.into_iter().map(describe).collect()
    }

    /// Its aliases, in the order of the text.
    pub fn aliases(&self) -> impl Iterator<Item = Alias> {
        self.alias_cells.iter().filter_map(|&index| {
            Some(Alias {
                span: self.span(index),
                anchored: self.span(self.cell(index)?.link),
            })
        })
    }

    /// Whether it lacks the value of a key that is never read.
    pub fn has_unread(&self) -> bool {
        self.cells.iter().any(|cell| cell.kind == Kind::Unread)
    }

    pub(super) fn new(text: &'t str) -> Tree<'t> {
        let cells = Vec::with_capacity(text.len().min(4096) / 8);
        Tree {
            text,
            cells,
            origin: Excerpt::new(text, 0),
            encoded: Vec::new(),
            building: true,
            has_merges: false,
            alias_cells: Vec::new(),
            duplicates: RefCell::default(),
            uses: None,
        }
    }

    /// Until this is called, spans count from the start of the text.
    pub(super) fn placed(self, origin: Excerpt<'t>, syntax: fn(Uses) -> Syntax) -> Tree<'t> {
        let uses = record::tree(origin, self.cells.len(), syntax);
        Tree {
            origin,
            uses,
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn note_use(&self, cell: u32, what: Use) {
        if let Some(uses) = &self.uses {
            uses.add(cell, what);
        }
    }

    /// Adds a cell and returns its index.
    #[inline(always)]
    pub(super) fn push(&mut self, kind: Kind, start: usize, end: usize) -> usize {
        let index = self.cells.len();
        if self.building {
            self.cells.push(Cell {
                kind,
                start: start as u32,
                end: end as u32,
                link: 0,
            });
        }
        index
    }

    /// Adds a scalar whose value differs from its text.
    pub(super) fn push_decoded(&mut self, kind: Kind, start: usize, end: usize, value: &str) {
        self.push_encoded(
            kind,
            start,
            end,
            Encoded {
                value: OnceCell::from(Box::from(value)),
                layout: Layout::Json,
            },
        );
    }

    /// Adds a scalar whose value will be worked out if a reader asks for it.
    pub(super) fn push_undecoded(&mut self, kind: Kind, start: usize, end: usize, layout: Layout) {
        self.push_encoded(
            kind,
            start,
            end,
            Encoded {
                value: OnceCell::new(),
                layout,
            },
        );
    }

    fn push_encoded(&mut self, kind: Kind, start: usize, end: usize, encoded: Encoded) {
        if self.building {
            self.cells.push(Cell {
                kind,
                start: start as u32,
                end: end as u32,
                link: self.encoded.len() as u32,
            });
            self.encoded.push(encoded);
        }
    }

    /// Stops adding cells, for a value that is never read. Returns what [`Tree::resume`] needs.
    pub(super) fn pause(&mut self) -> bool {
        mem::replace(&mut self.building, false)
    }

    /// Adds one cell in place of all that was passed over.
    pub(super) fn resume(&mut self, was_building: bool) {
        self.building = was_building;
        let cell = self.push(Kind::Unread, 0, 0);
        self.close(cell, 0);
    }

    /// Ends the mapping or list that was pushed as cell `index`.
    #[inline]
    pub(super) fn close(&mut self, index: usize, end: usize) {
        let link = self.cells.len() as u32;
        if let Some(cell) = self.cells.get_mut(index) {
            cell.end = end as u32;
            cell.link = link;
        }
    }

    #[inline(always)]
    pub(super) fn cell(&self, index: u32) -> Option<&Cell> {
        self.cells.get(index as usize)
    }

    /// The cell after `index` and all that it holds.
    #[inline(always)]
    pub(super) fn after(&self, index: u32) -> u32 {
        match self.cell(index) {
            Some(Cell {
                kind: Kind::Map | Kind::List | Kind::Unread,
                link,
                ..
            }) => *link,
            _ => index.saturating_add(1),
        }
    }

    pub(super) fn span(&self, index: u32) -> Span {
        self.cell(index).map_or(Span::NOWHERE, |cell| {
            self.origin.span(cell.start as usize..cell.end as usize)
        })
    }

    /// The text of a scalar, with quotes, escapes and folding undone.
    #[inline]
    pub(super) fn scalar(&self, index: u32) -> Option<&str> {
        let cell = self.cell(index)?;
        let (start, end) = (cell.start as usize, cell.end as usize);
        match cell.kind {
            Kind::Plain => self.text.get(start..end),
            Kind::Quoted => self.text.get(start + 1..end.saturating_sub(1)),
            Kind::Map | Kind::List | Kind::Unread => None,
            _ => self.indirect_scalar(cell),
        }
    }

    /// Whether a cell is a scalar with this text. Most keys differ in length, which is told without
    /// reading them.
    #[inline(always)]
    pub(super) fn is_text(&self, index: u32, text: &str) -> bool {
        let length = match self.cell(index) {
            Some(Cell {
                kind: Kind::Plain,
                start,
                end,
                ..
            }) => end.wrapping_sub(*start) as usize,
            Some(Cell {
                kind: Kind::Quoted,
                start,
                end,
                ..
            }) => end.wrapping_sub(start + 2) as usize,
            _ => text.len(),
        };
        length == text.len()
            && self
                .scalar(index)
                .is_some_and(|own| scan::same(own.as_bytes(), text.as_bytes()))
    }

    fn indirect_scalar(&self, cell: &Cell) -> Option<&str> {
        if cell.kind == Kind::Alias {
            return self.scalar(cell.link);
        }
        let Encoded { value, layout } = self.encoded.get(cell.link as usize)?;
        let written = |end| self.text.get(cell.start as usize..end).unwrap_or_default();
        Some(value.get_or_init(|| match *layout {
            Layout::Json => json::unescape(written(cell.end as usize)).into(),
            Layout::Yaml { indent, end } => yaml::decode_scalar(written(end), indent).into(),
        }))
    }

    pub(super) fn note_duplicate(&self, kept: u32, lost: u32) {
        self.note_use(kept, Use::Repeated);
        self.duplicates.borrow_mut().push((kept, lost));
    }
}
