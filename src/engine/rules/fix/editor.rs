//! Edits to YAML and JSON that follow the style of the text around them.
//!
//! Each method gives `None` where it cannot be sure of leaving a valid document, and then no fix
//! is offered.

use std::ops::Range;

use super::edit::{Edit, Fix};
use super::entry::{INDENT, NewEntry, block_style, flow_style, indented, quoted};
use super::fragment::Fragment;
use crate::engine::facts::Facts;
use crate::engine::model::{Alias, Block, Span};
use crate::text::Phrase;

pub struct Editor<'a> {
    facts: &'a Facts,
    /// The aliases whose values must stay as they are.
    aliases: &'a [Alias],
    /// The spans of the values that were edited.
    touched: Vec<Span>,
    edits: Vec<Edit>,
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
    /// For a change to one place. It makes no fix that a YAML alias would carry to another.
    pub fn new(facts: &'a Facts) -> Editor<'a> {
        Editor {
            aliases: &facts.reading.inventory.aliases,
            ..Editor::everywhere(facts)
        }
    }

    /// For mending text that is wrong wherever an alias repeats it, such as a misspelt key.
    pub fn everywhere(facts: &'a Facts) -> Editor<'a> {
        Editor {
            facts,
            aliases: &[],
            touched: Vec::new(),
            edits: Vec::new(),
        }
    }

    pub fn replace(&mut self, span: Span, text: &str) -> Option<()> {
        let old = self.fragment(span)?;
        self.edit(span, old.file, old.bytes, text.to_owned());
        Some(())
    }

    /// Writes a key's or a quantity's text in place of a scalar, in the same quotes.
    pub fn set_scalar(&mut self, span: Span, value: &str) -> Option<()> {
        let old = self.fragment(span)?;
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
        let inline = |is_json| flow_style(entries, is_json);
        self.insert_text(block, &inline, &block_style(entries))
    }

    /// Takes an entry out of its mapping. `entry` is its key and its value.
    pub fn remove(&mut self, entry: Block) -> Option<()> {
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

        let mut lines = Vec::new();
        for (depth, key) in under.iter().enumerate() {
            lines.push(indented(&format!("{key}:"), depth * INDENT));
        }
        for line in moved.iter().flat_map(Fragment::unindented_lines) {
            lines.push(indented(line, under.len() * INDENT));
        }
        let inline = |is_json: bool| {
            let written: Vec<&str> = moved.iter().map(Fragment::written).collect();
            let mut text = written.join(", ");
            for key in under.iter().rev() {
                text = format!("{}: {{{text}}}", quoted(key, is_json));
            }
            text
        };

        let only_lack_parents = target.bytes.contains(&first.bytes.start) && !under.is_empty();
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

    /// None if there is nothing to do, if two edits overlap, or if an alias repeats one of them.
    pub fn finish(self, title: Phrase) -> Option<Fix> {
        if !self.affected_aliases().is_empty() {
            return None;
        }
        Fix::new(title, self.edits)
    }

    /// The new entries are given twice: by `inline` for flow style, and as `lines` for block style.
    fn insert_text(
        &mut self,
        block: Block,
        inline: &dyn Fn(bool) -> String,
        lines: &[String],
    ) -> Option<()> {
        if block.shared {
            return None;
        }
        let body = self.fragment(block.body)?;
        let written = body.written();
        let key = self.fragment(block.key);
        let first_key = written.trim_start_matches(['{', ' ', '\n', '\r']);
        let is_json = key
            .as_ref()
            .map_or(first_key, Fragment::written)
            .starts_with('"');
        let lines_at = |column: usize| {
            let line_break = body.line_break(column);
            line_break.clone() + &lines.join(&line_break)
        };

        let is_empty = matches!(written, "" | "~" | "null" | "Null" | "NULL" | "{}");
        let (bytes, text) = if is_empty
            && let Some(key) = key
            && !key.is_in_flow()
        {
            let after_colon = key.bytes.end + key.text[key.bytes.end..].find(':')? + 1;
            let line_end = body.line_end().max(after_colon);
            let comment = &body.text[body.bytes.end.max(after_colon)..line_end];
            let text = comment.to_owned() + &lines_at(key.column() + INDENT);
            (after_colon..line_end, text)
        } else if is_empty {
            let space = if written.is_empty() { " " } else { "" };
            (
                body.bytes.clone(),
                format!("{space}{{{}}}", inline(is_json)),
            )
        } else if written.starts_with('{') {
            let unclosed = written.strip_suffix('}')?.trim_end();
            if unclosed.rsplit('\n').next()?.contains('#') {
                return None;
            }
            let separator = if unclosed.ends_with([',', '{']) {
                " "
            } else {
                ", "
            };
            let end = body.bytes.start + unclosed.len();
            (end..end, separator.to_owned() + &inline(is_json))
        } else if written.starts_with(['&', '!', '*', '[', '-']) {
            return None;
        } else {
            (body.line_end()..body.line_end(), lines_at(body.column()))
        };
        self.edit(block.body, body.file, bytes, text);
        Some(())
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

    fn fragment(&self, span: Span) -> Option<Fragment<'a>> {
        let map = &self.facts.reading.map;
        let location = map.locate(span)?;
        let source = map.sources().get(location.source)?;
        source.text.get(location.bytes.clone())?;
        Some(Fragment {
            file: &source.name,
            text: source.text.as_str(),
            bytes: location.bytes,
        })
    }

    /// From an entry's key to the end of its value.
    fn entry(&self, entry: Block) -> Option<Fragment<'a>> {
        let key = self.fragment(entry.key)?;
        let value = self.fragment(entry.body)?;
        if entry.shared || value.bytes.start < key.bytes.end {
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
