//! Any YAML document, through libyaml: anchors, tags, the limits, and the errors that kubectl adds
//! to the parser's.

use foldhash::HashMap;

use super::libyaml::{Event, EventKind, Parser};
use super::record::Syntax;
use super::tree::{Cell, Kind, Tree, is_never_read};
use super::{Excerpt, Fault, MAX_DEPTH, MAX_EXPANSION, SyntaxError, fast, scalar};

/// Parses one document.
pub fn parse_yaml(excerpt: Excerpt<'_>) -> Result<Tree<'_>, SyntaxError> {
    let text = excerpt.as_str();
    Ok(fast::parse(text)
        .map_or_else(|| parse_plainly(text), Ok)?
        .placed(excerpt, Syntax::Yaml))
}

/// The same with the bulky values that readers never need, such as a CRD's schema.
pub fn parse_yaml_in_full(excerpt: Excerpt<'_>) -> Result<Tree<'_>, SyntaxError> {
    let tree = parse_yaml(excerpt)?;
    if !tree.has_unread() {
        return Ok(tree);
    }
    Ok(parse_with_libyaml(excerpt.as_str(), Bulk::Kept)?.placed(excerpt, Syntax::Yaml))
}

/// What becomes of the values that are never read.
#[derive(Clone, Copy, PartialEq)]
enum Bulk {
    Hidden,
    Kept,
}

/// [`parse_yaml`] without the fast parser.
pub(super) fn parse_plainly(text: &str) -> Result<Tree<'_>, SyntaxError> {
    parse_with_libyaml(text, Bulk::Hidden)
}

fn parse_with_libyaml(text: &str, bulk: Bulk) -> Result<Tree<'_>, SyntaxError> {
    match build(text, text, bulk) {
        Err(error)
            if text
                .get(error.at..)
                .is_some_and(|rest| rest.starts_with("\\'")) =>
        {
            build(text, &hide_escaped_quotes(text), bulk)
        }
        outcome => outcome,
    }
}

/// The value of a scalar that the fast parser found valid, under a key at the column `indent`.
pub(super) fn decode_scalar(written: &str, indent: usize) -> String {
    // Only a stated indentation, as in `|2`, needs the key at its true column.
    let states_indent = written.bytes().take(3).any(|byte| byte.is_ascii_digit());
    let document = [
        &" ".repeat(if states_indent { indent } else { 0 }),
        "k: ",
        written,
    ]
    .concat();
    let tree = build(&document, &document, Bulk::Hidden);
    tree.ok()
        .and_then(|tree| tree.root().get("k").text().map(String::from))
        .unwrap_or_default()
}

/// Builds the tree of `text` from the events of `parsed`, which has the same layout.
fn build<'t>(text: &'t str, parsed: &str, bulk: Bulk) -> Result<Tree<'t>, SyntaxError> {
    let mut parser = Parser::new(parsed);
    let mut builder = Builder {
        tree: Tree::new(text),
        parsed,
        bulk,
        open: Vec::new(),
        anchors: HashMap::default(),
        expansion: 0,
        last_end: 0,
    };
    loop {
        let event = parser
            .next_event()
            .map_err(|error| blame_text(error, text))?;
        match event.kind {
            EventKind::StreamEnd => return Ok(builder.tree),
            EventKind::DocumentStart if !builder.tree.cells.is_empty() => {
                return Err(SyntaxError::yaml(
                    event.start,
                    "did not find expected end of document",
                ));
            }
            EventKind::StreamStart | EventKind::DocumentStart | EventKind::DocumentEnd => {}
            EventKind::MapStart => builder.open(Kind::Map, &event)?,
            EventKind::ListStart => builder.open(Kind::List, &event)?,
            EventKind::End => builder.close(&event)?,
            EventKind::Alias => builder.alias(&event)?,
            EventKind::Scalar { value, tag, plain } => {
                builder.scalar(&event, value, resolves(tag, plain))?
            }
        }
    }
}

/// An error at the very end belongs to the last line that holds something.
fn blame_text(error: SyntaxError, text: &str) -> SyntaxError {
    SyntaxError {
        at: error.at.min(text.trim_ascii_end().len()),
        ..error
    }
}

/// Whether a scalar's type comes from its text. Any other tag, known or not, makes it a string.
fn resolves(tag: &str, plain: bool) -> bool {
    match tag.strip_prefix("tag:yaml.org,2002:") {
        Some(name) => matches!(name, "int" | "float" | "bool" | "null" | "merge"),
        None => plain && tag.is_empty(),
    }
}

struct Builder<'t, 'p> {
    tree: Tree<'t>,
    bulk: Bulk,
    parsed: &'p str,
    open: Vec<Open>,
    anchors: HashMap<String, Anchor>,
    /// The bytes that writing out every alias so far would add.
    expansion: u64,
    last_end: usize,
}

/// A mapping or list that has not ended yet.
struct Open {
    cell: usize,
    is_map: bool,
    bracketed: bool,
    children: usize,
    /// The levels below it, aliases followed.
    height: usize,
    anchor: String,
    expansion_before: u64,
}

#[derive(Clone, Copy)]
struct Anchor {
    cell: usize,
    height: usize,
    /// Its length with its own aliases written out; none until it ends.
    size: Option<u64>,
}

impl Builder<'_, '_> {
    fn open(&mut self, kind: Kind, event: &Event) -> Result<(), SyntaxError> {
        if self.open.len() >= MAX_DEPTH {
            return Err(SyntaxError {
                at: event.start,
                fault: Fault::TooDeep,
            });
        }
        let start = self.skip_properties(event);
        let cell = self.tree.push(kind, start, start);
        self.define(
            event.anchor,
            Anchor {
                cell,
                height: 0,
                size: None,
            },
        );
        self.open.push(Open {
            cell,
            is_map: kind == Kind::Map,
            bracketed: matches!(self.parsed.as_bytes().get(start), Some(b'{' | b'[')),
            children: 0,
            height: 0,
            anchor: event.anchor.into(),
            expansion_before: self.expansion,
        });
        Ok(())
    }

    fn close(&mut self, event: &Event) -> Result<(), SyntaxError> {
        let Some(open) = self.open.pop() else {
            return Ok(());
        };
        if open.bracketed {
            self.last_end = event.end;
        }
        self.tree.close(open.cell, self.last_end);
        let written = self
            .last_end
            .saturating_sub(self.tree.span(open.cell as u32).start as usize);
        if let Some(anchor) = self
            .anchors
            .get_mut(&open.anchor)
            .filter(|anchor| anchor.cell == open.cell)
        {
            anchor.height = open.height + 1;
            anchor.size = Some(written as u64 + self.expansion - open.expansion_before);
        }
        self.attach(open.cell, open.height + 1)
    }

    fn alias(&mut self, event: &Event) -> Result<(), SyntaxError> {
        let (at, name) = (event.start, event.anchor);
        let unknown = || SyntaxError::yaml(at, format!("unknown anchor '{name}' referenced"));
        let anchor = *self.anchors.get(name).ok_or_else(unknown)?;
        let endless = || SyntaxError::yaml(at, format!("anchor '{name}' value contains itself"));
        self.expansion += anchor.size.ok_or_else(endless)?;
        if self.expansion > (MAX_EXPANSION - 1) * self.parsed.len() as u64 {
            return Err(SyntaxError {
                at,
                fault: Fault::TooManyAliases,
            });
        }
        if self.open.len() + anchor.height > MAX_DEPTH {
            return Err(SyntaxError {
                at,
                fault: Fault::TooDeep,
            });
        }
        let cell = self.tree.cells.len();
        self.tree.alias_cells.push(cell as u32);
        self.tree.cells.push(Cell {
            kind: Kind::Alias,
            start: at as u32,
            end: event.end as u32,
            link: anchor.cell as u32,
        });
        self.last_end = event.end;
        self.attach(cell, anchor.height)
    }

    fn scalar(&mut self, event: &Event, value: &str, resolves: bool) -> Result<(), SyntaxError> {
        let start = self.skip_properties(event);
        // A block scalar's event runs on over the blank lines after it.
        let written = self
            .tree
            .text
            .get(start..event.end)
            .unwrap_or_default()
            .trim_ascii_end();
        let end = start + written.len();
        let cell = self.tree.cells.len();
        let between_quotes = written
            .strip_prefix(['"', '\''])
            .and_then(|rest| rest.strip_suffix(['"', '\'']));
        if resolves && written == value {
            self.tree.push(Kind::Plain, start, end);
        } else if !resolves && between_quotes == Some(value) {
            self.tree.push(Kind::Quoted, start, end);
        } else {
            let value = restore_escaped_quotes(
                value,
                written,
                self.parsed.get(start..end).unwrap_or_default(),
            );
            self.tree.push_decoded(
                if resolves {
                    Kind::DecodedPlain
                } else {
                    Kind::Decoded
                },
                start,
                end,
                &value,
            );
        }
        self.last_end = end;
        self.define(
            event.anchor,
            Anchor {
                cell,
                height: 0,
                size: Some(written.len() as u64 + 1),
            },
        );
        self.attach(cell, 0)
    }

    fn define(&mut self, name: &str, anchor: Anchor) {
        if !name.is_empty() {
            self.anchors.insert(name.into(), anchor);
        }
    }

    /// Counts a finished value into its parent, and refuses what kubectl cannot turn into JSON.
    fn attach(&mut self, cell: usize, height: usize) -> Result<(), SyntaxError> {
        let Some(parent) = self.open.last_mut() else {
            return Ok(());
        };
        parent.height = parent.height.max(height);
        parent.children += 1;
        if !parent.is_map {
            return Ok(());
        }
        let (is_key, cell) = (parent.children % 2 == 1, cell as u32);
        let refusal = match self.tree.scalar(cell) {
            None if is_key => "invalid map key",
            Some(key) if is_key && scalar::is_null(key) && self.is_plain(cell) => {
                "unsupported map key: null"
            }
            _ if !is_key
                && self.tree.scalar(cell - 1) == Some("<<")
                && self.is_plain(cell - 1)
                && !self.merges(cell) =>
            {
                "map merge requires map or sequence of maps as the value"
            }
            Some(key) if is_key => {
                self.tree.has_merges |= key == "<<";
                return Ok(());
            }
            _ => {
                if self.bulk == Bulk::Hidden {
                    self.hide_if_never_read(cell);
                }
                return Ok(());
            }
        };
        Err(SyntaxError::yaml(
            self.tree.span(cell).start as usize,
            refusal,
        ))
    }

    /// Hides what the other parsers do not build. Its cells stay, since an alias may point to them.
    fn hide_if_never_read(&mut self, value: u32) {
        let key = self.tree.span(value - 1);
        if self
            .parsed
            .as_bytes()
            .get(key.start as usize..key.end as usize)
            .is_some_and(is_never_read)
        {
            let link = self.tree.after(value);
            if let Some(cell) = self.tree.cells.get_mut(value as usize) {
                *cell = Cell {
                    kind: Kind::Unread,
                    start: 0,
                    end: 0,
                    link,
                };
            }
        }
    }

    fn is_plain(&self, cell: u32) -> bool {
        self.tree
            .cell(cell)
            .is_some_and(|cell| cell.kind == Kind::Plain)
    }

    /// Whether a value may follow `<<`.
    fn merges(&self, value: u32) -> bool {
        let is_map = |cell: u32| match self.tree.cell(cell) {
            Some(Cell {
                kind: Kind::Alias,
                link,
                ..
            }) => self.tree.cell(*link).is_some_and(|to| to.kind == Kind::Map),
            cell => cell.is_some_and(|cell| cell.kind == Kind::Map),
        };
        match self.tree.cell(value) {
            Some(Cell {
                kind: Kind::List,
                link,
                ..
            }) => {
                let items =
                    std::iter::successors(Some(value + 1), |item| Some(self.tree.after(*item)));
                items.take_while(|item| item < link).all(is_map)
            }
            _ => is_map(value),
        }
    }

    /// Where a value starts once its anchor and tag are passed, so that a fix leaves them alone.
    fn skip_properties(&self, event: &Event) -> usize {
        let mut rest = self.parsed.get(event.start..event.end).unwrap_or_default();
        while let Some(first @ ('&' | '!' | '#')) = rest.chars().next() {
            let ends = |c: char| match first {
                '#' => c == '\n' || c == '\r',
                _ => c.is_ascii_whitespace(),
            };
            rest = rest.trim_start_matches(|c| !ends(c)).trim_ascii_start();
        }
        event.end.saturating_sub(rest.len())
    }
}

/// kubectl takes `\'` in double quotes for `'`, which libyaml refuses. `_'` parses alike in every
/// style of scalar.
fn hide_escaped_quotes(text: &str) -> String {
    text.split("\\\\")
        .map(|part| part.replace("\\'", "_'"))
        .collect::<Vec<_>>()
        .join("\\\\")
}

/// Undoes [`hide_escaped_quotes`] in the value of a scalar that was `written` one way and `parsed`
/// the other.
fn restore_escaped_quotes(value: &str, written: &str, parsed: &str) -> String {
    if written == parsed {
        return value.into();
    }
    let unhidden = if written.starts_with('"') { "'" } else { "\\'" };
    let mut hidden = parsed
        .match_indices("_'")
        .map(|(at, _)| written.as_bytes().get(at) == Some(&b'\\'));
    let mut restored = String::new();
    for part in value.split_inclusive("_'") {
        match part
            .strip_suffix("_'")
            .filter(|_| hidden.next() == Some(true))
        {
            Some(before) => restored.extend([before, unhidden]),
            None => restored.push_str(part),
        }
    }
    // In `'a\'` the quote after the backslash closes the scalar, so it is not in the value.
    if hidden.next() == Some(true) && restored.pop().is_some() {
        restored.push('\\');
    }
    restored
}
