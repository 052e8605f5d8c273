//! The cursor that readers walk a tree with.

use std::borrow::Cow;
use std::{iter, mem};

use foldhash::HashMap;

use super::record::{Use, Uses};
use super::scalar::{self, Value};
use super::scan;
use super::tree::{Kind, Tree};
use crate::engine::model::{Block, Span, Spanned};

const ABSENT: u32 = u32::MAX;

/// Up to this many keys, searching a list for a repeat is faster than hashing.
const FEW_KEYS: usize = 24;

/// A value in a tree, or the absence of one, so that look-ups chain:
/// `node.get("spec").get("replicas").int()`.
///
/// Aliases and `<<` merges are followed, and of two equal keys the later wins, all as in kubectl.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree<'a>,
    at: u32,
    key: u32,
    shared: bool,
}

#[derive(Clone, Copy)]
pub enum PathStep<'a> {
    Key(&'a str),
    Index(usize),
}

impl<'a> Node<'a> {
    pub(super) fn root(tree: &'a Tree<'a>) -> Node<'a> {
        Node {
            tree,
            at: if tree.cells.is_empty() { ABSENT } else { 0 },
            key: ABSENT,
            shared: false,
        }
    }

    /// The value of `key`; absent if there is none, or if this is no mapping.
    pub fn get(self, key: &str) -> Node<'a> {
        let mut found = self.absent();
        let mut written = None;
        let (mut at, end) = self.inside(Kind::Map);
        while at < end {
            if self.tree.is_text(at, key) {
                if let Some(lost) = written.replace(at) {
                    self.tree.note_duplicate(at, lost);
                }
                self.tree.note_use(at, Use::Named);
                found = self.value_of(at);
            } else if self.tree.has_merges && self.is_merge(at) {
                found = self
                    .merged(at)
                    .map(|map| map.get(key))
                    .find(|node| node.exists())
                    .unwrap_or(found);
            }
            at = self.tree.after(at + 1);
        }
        found
    }

    /// The value at the end of a path of keys.
    pub fn at(self, path: &[&str]) -> Node<'a> {
        path.iter().fold(self, |node, key| node.get(key))
    }

    /// A list's items; none if this is no list.
    pub fn items(self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.item_cells().map(move |at| self.child(at, ABSENT))
    }

    /// A mapping's keys as written, each once, with their values; none if this is no mapping.
    pub fn entries(self) -> std::vec::IntoIter<(&'a str, Node<'a>)> {
        let mut entries = Entries::default();
        self.collect(&mut entries);
        entries.list.into_iter()
    }

    /// Whether each key is among `known`, and is written once. It is false past 64 known keys, and
    /// with a merge.
    pub fn has_only(self, known: &[&str]) -> bool {
        let mut seen = 0_u64;
        self.keys().all(|at| {
            let name = self.tree.scalar(at).unwrap_or_default().as_bytes();
            let index = known
                .iter()
                .position(|known| scan::same(known.as_bytes(), name));
            let bit = index
                .and_then(|index| 1_u64.checked_shl(index as u32))
                .filter(|bit| seen & bit == 0);
            bit.inspect(|bit| seen |= bit).is_some()
        })
    }

    /// It is written, even if as null.
    pub fn exists(self) -> bool {
        self.at != ABSENT
    }

    /// It is absent or null, which Kubernetes treats alike nearly everywhere.
    pub fn is_null(self) -> bool {
        !self.exists() || (self.is_plain() && self.peek().is_some_and(scalar::is_null))
    }

    pub fn is_map(self) -> bool {
        self.kind() == Some(Kind::Map)
    }

    /// Cheaper than [`Node::str`] on long text, which it does not decode.
    pub fn is_string(self) -> bool {
        if !self.is_plain() {
            return matches!(self.kind(), Some(Kind::Quoted | Kind::Decoded));
        }
        matches!(self.peek().map(scalar::resolve), Some(Value::String(_)))
    }

    pub fn is_list(self) -> bool {
        self.kind() == Some(Kind::List)
    }

    /// What kubectl sends for it. An absent value is null.
    pub fn value(self) -> Value<'a> {
        match (self.kind(), self.text()) {
            (Some(Kind::Map), _) => Value::Map,
            (Some(Kind::List), _) => Value::List,
            (_, Some(text)) if self.is_plain() => scalar::resolve(text),
            (_, Some(text)) => Value::String(text),
            (_, None) => Value::Null,
        }
    }

    /// Any scalar's text without its quotes, whatever its type: `010` stays `010`, and an empty
    /// value is `""`.
    pub fn text(self) -> Option<&'a str> {
        self.tree.note_use(self.at, Use::Read);
        self.peek()
    }

    /// Like [`Node::text`], for a value that no result depends on: Share will not keep it.
    pub fn peek(self) -> Option<&'a str> {
        self.tree.scalar(self.at)
    }

    /// Whether a recorded reading of the same text used it so.
    pub fn was(self, what: Use, uses: &Uses) -> bool {
        uses.has(self.at, what)
    }

    /// Its text if it is a string, which an unquoted `1.10` or `no` is not.
    pub fn str(self) -> Option<&'a str> {
        match self.value() {
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    /// Its value if it is a whole number that fits.
    pub fn int(self) -> Option<i64> {
        match self.value() {
            Value::Number(digits) => digits.parse().ok(),
            _ => None,
        }
    }

    pub fn bool(self) -> Option<bool> {
        match self.value() {
            Value::Bool(value) => Some(value),
            _ => None,
        }
    }

    /// A string, number or boolean as kubectl sends it, without quotes: `010` is `8` and `on` is
    /// `true`.
    pub fn sent(self) -> Option<Cow<'a, str>> {
        match self.value() {
            Value::String(text) => Some(text.into()),
            Value::Number(digits) => Some(digits),
            Value::Bool(value) => Some(if value { "true" } else { "false" }.into()),
            Value::Null | Value::Map | Value::List => None,
        }
    }

    /// The tag between its key and itself, such as Compose's `!reset`.
    pub fn tag(self) -> Option<&'a str> {
        let (key, value) = (self.tree.cell(self.key)?, self.tree.cell(self.at)?);
        let between = self.tree.text.get(key.end as usize..value.start as usize)?;
        let words = between.split([' ', '\t', '\r', '\n', ':']);
        words
            .take_while(|word| !word.starts_with('#'))
            .find(|word| word.starts_with('!'))
    }

    /// The key that it is the value of; absent for a list's item or the root.
    pub fn key(self) -> Node<'a> {
        Node {
            at: self.key,
            key: ABSENT,
            ..self
        }
    }

    /// Where it is written, quotes included; through an alias, that is at the anchor. Nowhere if it
    /// is absent.
    pub fn span(self) -> Span {
        self.tree.note_use(self.at, Use::Placed);
        self.tree.span(self.at)
    }

    pub fn spanned<T>(self, value: T) -> Spanned<T> {
        Spanned {
            value,
            span: self.span(),
        }
    }

    pub fn block(self) -> Block {
        Block {
            key: self.key().span(),
            body: self.span(),
            shared: self.shared,
        }
    }

    /// Where a mapping is written, even if as null.
    pub fn written_block(self) -> Option<Block> {
        let is_written = self.is_map() || (self.exists() && self.is_null());
        is_written.then(|| self.block())
    }

    /// The text at its span.
    pub fn written(self) -> &'a str {
        let cell = self.tree.cell(self.at);
        cell.and_then(|cell| self.tree.text.get(cell.start as usize..cell.end as usize))
            .unwrap_or_default()
    }

    /// Its first key or item, or else itself: a short span for a finding about all of it.
    pub fn first_span(self) -> Span {
        match self.keys().chain(self.item_cells()).next() {
            Some(first) => self.child(first, ABSENT).first_span(),
            None => self.tree.span(self.at),
        }
    }

    /// The way down to where `inner` is written. It searches, so it is for messages only.
    pub fn path_to(self, inner: Node<'a>) -> Vec<PathStep<'a>> {
        let target = if inner.key == ABSENT {
            inner.at
        } else {
            inner.key + 1
        };
        let holds = |cell: u32| (cell..self.tree.after(cell)).contains(&target);
        let (mut path, mut node) = (Vec::new(), self);
        while node.at != target {
            if let Some(key) = node.keys().find(|key| holds(key + 1)) {
                path.push(PathStep::Key(self.tree.scalar(key).unwrap_or_default()));
                node.at = key + 1;
            } else if let Some((index, item)) =
                node.item_cells().enumerate().find(|(_, item)| holds(*item))
            {
                path.push(PathStep::Index(index));
                node.at = item;
            } else {
                break;
            }
        }
        path
    }

    fn kind(self) -> Option<Kind> {
        self.tree.cell(self.at).map(|cell| cell.kind)
    }

    fn is_plain(self) -> bool {
        matches!(self.kind(), Some(Kind::Plain | Kind::DecodedPlain))
    }

    pub fn absent(self) -> Node<'a> {
        Node {
            at: ABSENT,
            key: ABSENT,
            ..self
        }
    }

    fn child(self, at: u32, key: u32) -> Node<'a> {
        match self.tree.cell(at) {
            Some(cell) if cell.kind == Kind::Alias => Node {
                at: cell.link,
                key,
                shared: true,
                ..self
            },
            _ => Node { at, key, ..self },
        }
    }

    /// Keys are always scalars, so the value is the next cell.
    fn value_of(self, key: u32) -> Node<'a> {
        self.child(key + 1, key)
    }

    /// The range of cells that it holds, if it is of this kind.
    #[inline(always)]
    fn inside(self, kind: Kind) -> (u32, u32) {
        match self.tree.cell(self.at) {
            Some(cell) if cell.kind == kind => (self.at + 1, cell.link),
            _ => (0, 0),
        }
    }

    fn item_cells(self) -> impl Iterator<Item = u32> + Clone {
        let (mut next, end) = self.inside(Kind::List);
        iter::from_fn(move || {
            let at = (next < end).then_some(next)?;
            next = self.tree.after(at);
            Some(at)
        })
    }

    fn keys(self) -> impl Iterator<Item = u32> {
        let (mut next, end) = self.inside(Kind::Map);
        iter::from_fn(move || {
            let at = (next < end).then_some(next)?;
            next = self.tree.after(at + 1);
            Some(at)
        })
    }

    fn is_merge(self, key: u32) -> bool {
        self.tree
            .cell(key)
            .is_some_and(|cell| cell.kind == Kind::Plain)
            && self.tree.is_text(key, "<<")
    }

    /// The mappings that a `<<` key brings in, the strongest first.
    fn merged(self, key: u32) -> impl Iterator<Item = Node<'a>> {
        let value = Node {
            shared: true,
            ..self.value_of(key)
        };
        iter::once(value)
            .chain(value.items())
            .filter(|node| node.is_map())
    }

    fn collect(self, entries: &mut Entries<'a>) {
        for at in self.keys() {
            let name = self.tree.scalar(at).unwrap_or_default();
            if self.tree.has_merges && self.is_merge(at) {
                entries.has_merges = true;
                self.merged(at)
                    .collect::<Vec<_>>()
                    .into_iter()
                    .rev()
                    .for_each(|map| map.collect(entries));
            } else if let Some(lost) = entries.insert(name, self.value_of(at))
                && !entries.has_merges
            {
                self.tree.note_duplicate(at, lost.key);
            }
        }
    }
}

/// A mapping's entries in the order of their first appearance.
#[derive(Default)]
struct Entries<'a> {
    list: Vec<(&'a str, Node<'a>)>,
    positions: Option<HashMap<&'a str, usize>>,
    /// Overriding a merged key is the point of merging, and no duplicate.
    has_merges: bool,
}

impl<'a> Entries<'a> {
    /// Adds an entry, and returns the value that it replaces.
    fn insert(&mut self, name: &'a str, value: Node<'a>) -> Option<Node<'a>> {
        let next = self.list.len();
        let position = if next < FEW_KEYS {
            self.list
                .iter()
                .position(|entry| entry.0 == name)
                .unwrap_or(next)
        } else {
            let index = || {
                self.list
                    .iter()
                    .enumerate()
                    .map(|(position, entry)| (entry.0, position))
                    .collect()
            };
            *self
                .positions
                .get_or_insert_with(index)
                .entry(name)
                .or_insert(next)
        };
        if let Some(entry) = self.list.get_mut(position) {
            return Some(mem::replace(&mut entry.1, value));
        }
        self.list.push((name, value));
        None
    }
}
