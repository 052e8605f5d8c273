//! Edits to YAML and JSON that follow the style of the text around them.
//!
//! Each method gives `None` where it cannot be sure of leaving a valid document, and then no fix
//! is offered. An edit to rendered text is made in the file that the text came from.

use std::cmp::Reverse;
use std::ops::Range;

use super::addition::{added_entries, added_items};
use super::edit::{Edit, Fix};
use super::entry::{NewEntry, block_style, flow_style, quoted};
use super::fragment::{Fragment, indented};
use super::indentation::Indentation;
use super::overrides::{Insertion, Overrides};
use super::place::{Place, Reach, Trace};
use crate::engine::facts::Facts;
use crate::engine::model::{Alias, Block, Span};
use crate::engine::source::Origin;
use crate::text::Phrase;

#[derive(Clone)]
pub struct Editor<'a> {
    facts: &'a Facts,
    reach: Reach,
    /// The aliases whose values must stay as they are.
    aliases: &'a [Alias],
    /// The spans of the values that were edited.
    touched: Vec<Span>,
    edits: Vec<Edit>,
    overrides: Overrides<'a>,
}

impl Fix {
    /// Puts `text` in place of the wrong text at `span`.
    pub fn replace(facts: &Facts, title: Phrase, span: Span, text: &str) -> Option<Fix> {
        let mut editor = Editor::everywhere(facts);
        editor.replace(span, text)?;
        editor.finish(title)
    }
}

impl<'a> Editor<'a> {
    /// For a change to one place. It makes no fix that a YAML alias, a template or a shared base
    /// would carry to another.
    pub fn new(facts: &'a Facts) -> Editor<'a> {
        Editor {
            reach: Reach::OnePlace,
            aliases: &facts.reading.inventory.aliases,
            ..Editor::everywhere(facts)
        }
    }

    /// For mending text that is wrong wherever an alias repeats it, such as a misspelt key.
    pub fn everywhere(facts: &'a Facts) -> Editor<'a> {
        Editor {
            facts,
            reach: Reach::Everywhere,
            aliases: &[],
            touched: Vec::new(),
            edits: Vec::new(),
            overrides: Overrides::default(),
        }
    }

    pub fn replace(&mut self, span: Span, text: &str) -> Option<()> {
        let trace = Trace::of(self.facts, span, self.reach)?;
        if trace.may_lose_quotes
            && trace.old_text().trim_matches(['"', '\'']) == text.trim_matches(['"', '\''])
        {
            return None;
        }
        match &trace.place {
            Place::Written(old) => {
                self.edit(span, old.file, trace.part_of(old)?, text.to_owned());
                Some(())
            }
            Place::Default { layer, keys } => {
                let string = trace.string_with(text)?;
                let json = if trace.is_whole() {
                    text.to_owned()
                } else {
                    format!("\"{string}\"")
                };
                let (key, parents) = keys.split_last()?;
                self.add_override(
                    span,
                    layer,
                    parents,
                    vec![NewEntry::Json(key.clone(), json)],
                )
            }
        }
    }

    /// Writes a key's or a quantity's text in place of a scalar, in the same quotes.
    pub fn set_scalar(&mut self, span: Span, value: &str) -> Option<()> {
        let old = match self.place(span)? {
            Place::Written(old) => old,
            Place::Default { layer, keys } => {
                let (key, parents) = keys.split_last()?;
                let entry = NewEntry::Amount(key.clone(), value.to_owned());
                return self.add_override(span, layer, parents, vec![entry]);
            }
        };
        // An anchor or a tag stays, since an alias may depend on it.
        let words = old.written().split_inclusive(' ');
        let properties = words.take_while(|word| word.starts_with(['&', '!']));
        let kept: usize = properties.map(str::len).sum();
        let text = match old.written()[kept..].chars().next() {
            None => format!(" {value}"),
            Some(quote @ ('"' | '\'')) => format!("{quote}{value}{quote}"),
            Some('|' | '>' | '*') => return None,
            Some(_) => {
                let key_is_quoted = old.before().trim_end_matches([':', ' ']).ends_with('"');
                quoted(value, key_is_quoted)
            }
        };
        self.edit(span, old.file, old.bytes.start + kept..old.bytes.end, text);
        Some(())
    }

    /// Adds entries at the end of a mapping, or makes a mapping of a null.
    pub fn insert(&mut self, block: Block, entries: &[NewEntry]) -> Option<()> {
        if let (Place::Default { layer, keys }, false) = (self.place(block.body)?, block.shared) {
            return self.add_override(block.body, layer, keys, entries.to_vec());
        }
        let inline = |is_json| flow_style(entries, is_json);
        let indentation = Indentation::around(&self.fragment(block.body)?);
        self.insert_text(block, &inline, &block_style(entries, indentation))
    }

    /// Adds mappings at the end of a list, or makes a list of a null.
    pub fn append(&mut self, list: Block, items: &[Vec<NewEntry>]) -> Option<()> {
        let (body, key) = self.value_and_key(list)?;
        let (bytes, text) = added_items(&body, key, items)?;
        self.edit(list.body, body.file, bytes, text);
        Some(())
    }

    /// Takes an entry out of its mapping. `entry` is its key and its value.
    pub fn remove(&mut self, entry: Block) -> Option<()> {
        // Taking a value out of a patch or a values file would bring back the one beneath it.
        if self.reach == Reach::OnePlace && self.facts.reading.map.is_rendered(entry.key) {
            return None;
        }
        let old = self.entry(entry)?;
        self.edit(entry.key, old.file, old.removal()?, String::new());
        Some(())
    }

    /// Moves entries, with their comments, to the end of `into`, below the new keys `under`.
    pub fn move_entries(&mut self, entries: &[Block], into: Block, under: &[&str]) -> Option<()> {
        let mut moved = Vec::new();
        for entry in entries {
            moved.push(self.entry(*entry)?);
        }
        let first = moved.first()?;
        let target = self.fragment(into.body)?;
        let target_is_flow = target.written().starts_with('{') && target.written() != "{}";
        let needs_block = |entry: &Fragment| !entry.is_in_flow() && entry.written().contains('\n');
        if target_is_flow && moved.iter().any(needs_block) {
            return None;
        }

        let indent = Indentation::around(&target).mapping;
        let mut lines = Vec::new();
        for (depth, key) in under.iter().enumerate() {
            lines.push(indented(&format!("{key}:"), depth * indent));
        }
        for line in moved.iter().flat_map(Fragment::unindented_lines) {
            lines.push(indented(line, under.len() * indent));
        }
        let inline = |is_json: bool| {
            let written: Vec<&str> = moved.iter().map(Fragment::written).collect();
            let mut text = written.join(", ");
            for key in under.iter().rev() {
                text = format!("{}: {{{text}}}", quoted(key, is_json));
            }
            text
        };

        let only_lack_parents = target.file == first.file
            && target.bytes.contains(&first.bytes.start)
            && !under.is_empty();
        if !only_lack_parents {
            for entry in entries {
                self.remove(*entry)?;
            }
            return self.insert_text(into, &inline, &lines);
        }
        // The parent keys take the place of the first entry.
        let (end, text) = if first.is_in_flow() {
            (first.bytes.end, inline(first.written().starts_with('"')))
        } else {
            (
                first.line_end(),
                lines.join(&first.line_break(first.column())),
            )
        };
        self.edit(entries[0].key, first.file, first.bytes.start..end, text);
        for entry in &entries[1..] {
            self.remove(*entry)?;
        }
        Some(())
    }

    /// The alias that is written as the value of `key`.
    pub fn alias_after(&self, key: Span) -> Option<Span> {
        let spans = self.aliases.iter().map(|alias| alias.span);
        let later = spans.filter(|span| span.piece == key.piece && span.start >= key.end);
        let next = later.min_by_key(|span| span.start)?;
        let between = self.facts.text_at(Span {
            start: key.end,
            end: next.start,
            ..key
        });
        let uncommented = between.lines().filter_map(|line| line.split('#').next());
        let words = uncommented.flat_map(str::split_whitespace);
        if words.eq([":"]) { Some(next) } else { None }
    }

    /// The aliases that would carry the edits so far to other places.
    pub fn affected_aliases(&self) -> Vec<Alias> {
        let is_affected = |alias: &&Alias| {
            let is_replaced = self.touched.contains(&alias.span);
            !is_replaced
                && self
                    .touched
                    .iter()
                    .any(|span| is_within(*span, alias.anchored))
        };
        self.aliases.iter().filter(is_affected).copied().collect()
    }

    /// Takes on the edits of another editor.
    pub fn extend(&mut self, other: Editor<'a>) -> Option<()> {
        self.touched.extend(other.touched);
        self.edits.extend(other.edits);
        self.overrides.extend(other.overrides)
    }

    /// None if there is nothing to do, if two edits overlap, or if an alias repeats one of them.
    pub fn finish(mut self, title: Phrase) -> Option<Fix> {
        if !self.affected_aliases().is_empty() {
            return None;
        }
        for insertion in std::mem::take(&mut self.overrides).into_insertions()? {
            self.write_override(insertion)?;
        }
        // Where a mapping ends with another, the new lines of the inner one must come first.
        self.edits
            .sort_by_cached_key(|edit| Reverse(edit.text.len() - edit.text.trim_start().len()));
        Fix::new(title, self.edits)
    }

    fn add_override(
        &mut self,
        value: Span,
        layer: &'a Origin,
        parents: &[String],
        entries: Vec<NewEntry>,
    ) -> Option<()> {
        self.touched.push(value);
        self.overrides.add(layer, parents, entries)
    }

    fn write_override(
        &mut self,
        Insertion {
            layer,
            mapping,
            entries,
        }: Insertion,
    ) -> Option<()> {
        let end = layer.file.text.len();
        let body = Fragment::of(&layer.file, mapping.clone().unwrap_or(end..end))?;
        let lines = block_style(&entries, Indentation::around(&body));
        let (bytes, text) = if mapping.is_some() {
            added_entries(
                &body,
                body.key_on_line(),
                &|is_json| flow_style(&entries, is_json),
                &lines,
            )?
        } else {
            let line_break = body.line_break(0);
            let first_break = if body.column() == 0 { "" } else { &line_break };
            (
                end..end,
                [first_break, &lines.join(&line_break), &line_break].concat(),
            )
        };
        self.edit(Span::NOWHERE, body.file, bytes, text);
        Some(())
    }

    /// The new entries are given twice: by `inline` for flow style, and as `lines` for block style.
    fn insert_text(
        &mut self,
        block: Block,
        inline: &dyn Fn(bool) -> String,
        lines: &[String],
    ) -> Option<()> {
        let (body, key) = self.value_and_key(block)?;
        let (bytes, text) = added_entries(&body, key, inline, lines)?;
        self.edit(block.body, body.file, bytes, text);
        Some(())
    }

    fn value_and_key(&self, block: Block) -> Option<(Fragment<'a>, Option<Fragment<'a>>)> {
        if block.shared {
            return None;
        }
        let body = self.fragment(block.body)?;
        // A template may write the key of a mapping that comes from the values.
        let key = self.fragment(block.key).filter(|key| key.is_key_of(&body));
        let key = key.or_else(|| body.key_on_line());
        Some((body, key))
    }

    fn edit(&mut self, value: Span, file: &str, bytes: Range<usize>, text: String) {
        self.touched.push(value);
        self.edits.push(Edit {
            file: file.to_owned(),
            start: bytes.start,
            end: bytes.end,
            text,
        });
    }

    /// Where a whole key or value can be changed.
    fn place(&self, span: Span) -> Option<Place<'a>> {
        let trace = Trace::of(self.facts, span, self.reach)?;
        if trace.is_whole() {
            Some(trace.place)
        } else {
            None
        }
    }

    fn fragment(&self, span: Span) -> Option<Fragment<'a>> {
        match self.place(span)? {
            Place::Written(fragment) => Some(fragment),
            Place::Default { .. } => None,
        }
    }

    /// From an entry's key to the end of its value.
    fn entry(&self, entry: Block) -> Option<Fragment<'a>> {
        let key = self.fragment(entry.key)?;
        let value = self.fragment(entry.body)?;
        if entry.shared || !key.is_key_of(&value) {
            return None;
        }
        Some(Fragment {
            bytes: key.bytes.start..value.bytes.end,
            ..key
        })
    }
}

pub fn is_within(inner: Span, outer: Span) -> bool {
    inner.piece == outer.piece && outer.start <= inner.start && inner.end <= outer.end
}
