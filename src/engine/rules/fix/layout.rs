//! Edits to YAML and JSON that follow the style of the text around them.
//!
//! Each method gives `None` where it cannot be sure of leaving a valid document, and then no fix is offered.

use std::ops::Range;

use super::{Edit, Fix};
use crate::engine::facts::Facts;
use crate::engine::model::{Block, Span};
use crate::text::Phrase;

const INDENT: usize = 2;

/// How far to look for the start of a line. Past it the text is one long line, and so in flow style.
const MAX_LINE_LENGTH: usize = 4096;

pub struct Editor<'a> {
    facts: &'a Facts,
    edits: Vec<(usize, Range<usize>, String)>,
}

/// A key to add, with its value.
pub enum NewEntry {
    Amount(String, String),
    Mapping(&'static str, Vec<NewEntry>),
    /// A value written as JSON, which YAML reads too.
    Json(&'static str, String),
}

/// A range in one source.
#[derive(Clone)]
struct Spot<'a> {
    source: usize,
    text: &'a str,
    bytes: Range<usize>,
}

impl<'a> Editor<'a> {
    pub fn new(facts: &'a Facts) -> Editor<'a> {
        Editor {
            facts,
            edits: Vec::new(),
        }
    }

    pub fn replace(&mut self, span: Span, text: &str) -> Option<()> {
        let spot = self.spot(span)?;
        self.edits.push((spot.source, spot.bytes, text.to_owned()));
        Some(())
    }

    /// Writes a key's or a quantity's text in place of a scalar, in the same quotes.
    pub fn set_scalar(&mut self, span: Span, value: &str) -> Option<()> {
        let spot = self.spot(span)?;
        let old = spot.written();
        // An anchor or a tag stays, since an alias may depend on it.
        let properties = old
            .split_inclusive(' ')
            .take_while(|word| word.starts_with(['&', '!']))
            .map(str::len)
            .sum();
        let text = match old[properties..].chars().next() {
            None => format!(" {}", quoted(value, false)),
            Some(quote @ ('"' | '\'')) => format!("{quote}{value}{quote}"),
            Some('|' | '>' | '*') => return None,
            Some(_) => quoted(
                value,
                spot.before().trim_end_matches([':', ' ']).ends_with('"'),
            ),
        };
        self.edits.push((
            spot.source,
            spot.bytes.start + properties..spot.bytes.end,
            text,
        ));
        Some(())
    }

    /// Adds entries at the end of a mapping, or makes a mapping of a null.
    pub fn insert(&mut self, block: Block, entries: &[NewEntry]) -> Option<()> {
        self.insert_text(block, &|is_json| flow(entries, is_json), &lines(entries))
    }

    /// Takes an entry out of its mapping. `entry` is its key and its value.
    pub fn remove(&mut self, entry: Block) -> Option<()> {
        let spot = self.entry(entry)?;
        let after = &spot.text[spot.bytes.end..];
        let bytes = match (
            spot.before().trim_end().chars().next_back(),
            after.trim_start().strip_prefix(','),
        ) {
            (_, Some(rest)) => spot.bytes.start..spot.text.len() - rest.trim_start().len(),
            (Some('{'), None) => spot.bytes.clone(),
            _ if after.trim_start().starts_with('}') => {
                spot.text[..spot.bytes.start]
                    .trim_end()
                    .strip_suffix(',')?
                    .len()..spot.bytes.end
            }
            (None, None) => spot.bytes.start - spot.before().len()..spot.next_line(),
            // It is the first key of a list's item, so the next key moves up beside the dash.
            _ => {
                let next = &spot.text[spot.next_line()..];
                let indent = next.len() - next.trim_start_matches(' ').len();
                (indent == spot.column()).then(|| spot.bytes.start..spot.next_line() + indent)?
            }
        };
        self.edits.push((spot.source, bytes, String::new()));
        Some(())
    }

    /// Moves entries, with their comments, to the end of `into`, below the new keys `under`.
    pub fn move_entries(&mut self, entries: &[Block], into: Block, under: &[&str]) -> Option<()> {
        let spots: Vec<Spot> = entries
            .iter()
            .map(|entry| self.entry(*entry))
            .collect::<Option<_>>()?;
        let mut block: Vec<String> = under
            .iter()
            .enumerate()
            .map(|(depth, key)| format!("{}{key}:", " ".repeat(depth * INDENT)))
            .collect();
        for spot in &spots {
            let with_comment = &spot.text[spot.bytes.start..if spot.is_in_flow() {
                spot.bytes.end
            } else {
                spot.line_end()
            }];
            let own_indent = |line: &'a str| {
                line.strip_prefix(&" ".repeat(spot.column()))
                    .unwrap_or(line.trim_start())
            };
            let mut moved = with_comment.lines();
            let moved = moved.next().into_iter().chain(moved.map(own_indent));
            block.extend(moved.map(|line| format!("{}{line}", " ".repeat(under.len() * INDENT))));
        }
        let inline = |is_json: bool| {
            let inner = spots
                .iter()
                .map(Spot::written)
                .collect::<Vec<_>>()
                .join(", ");
            under.iter().rev().fold(inner, |inner, key| {
                format!("{}: {{{inner}}}", quoted(key, is_json))
            })
        };
        let (target, first) = (self.spot(into.body)?, spots.first()?);
        if target.written().starts_with('{')
            && target.written() != "{}"
            && spots
                .iter()
                .any(|spot| !spot.is_in_flow() && spot.written().contains('\n'))
        {
            return None;
        }
        if target.bytes.contains(&first.bytes.start) && !under.is_empty() {
            // They only lack their parent keys, which then take the place of the first.
            let (end, text) = match first.is_in_flow() {
                true => (first.bytes.end, inline(first.written().starts_with('"'))),
                false => (
                    first.line_end(),
                    block.join(&format!(
                        "{}{}",
                        first.newline(),
                        " ".repeat(first.column())
                    )),
                ),
            };
            self.edits
                .push((first.source, first.bytes.start..end, text));
            return entries[1..]
                .iter()
                .try_for_each(|entry| self.remove(*entry));
        }
        entries.iter().try_for_each(|entry| self.remove(*entry))?;
        self.insert_text(into, &inline, &block)
    }

    /// None if there is nothing to do, or if two edits overlap.
    pub fn finish(mut self, title: Phrase) -> Option<Fix> {
        self.edits
            .sort_by_key(|(source, bytes, _)| (*source, bytes.start, bytes.end));
        self.edits.dedup();
        let overlap = self
            .edits
            .windows(2)
            .any(|pair| pair[0].0 == pair[1].0 && pair[0].1.end > pair[1].1.start);
        let sources = self.facts.reading.map.sources();
        let edit = |(source, bytes, text): (usize, Range<usize>, String)| Edit {
            file: sources[source].name.to_string(),
            start: bytes.start,
            end: bytes.end,
            text,
        };
        (!overlap && !self.edits.is_empty()).then(|| Fix {
            title,
            edits: self.edits.into_iter().map(edit).collect(),
        })
    }

    fn insert_text(
        &mut self,
        block: Block,
        inline: &dyn Fn(bool) -> String,
        lines: &[String],
    ) -> Option<()> {
        let body = self.spot(block.body).filter(|_| !block.shared)?;
        let key = self.spot(block.key);
        let is_json = key
            .as_ref()
            .map_or(
                body.written().trim_start_matches(['{', ' ', '\n', '\r']),
                Spot::written,
            )
            .starts_with('"');
        let indented = |column: usize| {
            lines
                .iter()
                .map(|line| format!("{}{}{line}", body.newline(), " ".repeat(column)))
                .collect::<String>()
        };
        let is_empty = matches!(body.written(), "" | "~" | "null" | "Null" | "NULL" | "{}");
        let edit = match key {
            Some(key) if is_empty && !key.is_in_flow() => {
                let after_colon = key.bytes.end + key.text[key.bytes.end..].find(':')? + 1;
                let comment =
                    &body.text[body.bytes.end.max(after_colon)..body.line_end().max(after_colon)];
                (
                    after_colon..body.line_end().max(after_colon),
                    format!("{comment}{}", indented(key.column() + INDENT)),
                )
            }
            _ if is_empty => (
                body.bytes.clone(),
                format!(
                    "{}{{{}}}",
                    if body.bytes.is_empty() { " " } else { "" },
                    inline(is_json)
                ),
            ),
            _ if body.written().starts_with('{') => {
                let inner = body.written().strip_suffix('}')?.trim_end();
                let last_line = inner.rsplit('\n').next()?;
                let at = body.bytes.start + inner.len();
                (!last_line.contains('#')).then(|| {
                    (
                        at..at,
                        format!(
                            "{}{}",
                            if inner.ends_with([',', '{']) {
                                " "
                            } else {
                                ", "
                            },
                            inline(is_json)
                        ),
                    )
                })?
            }
            _ if body.written().starts_with(['&', '!', '*', '[', '-']) => return None,
            _ => (body.line_end()..body.line_end(), indented(body.column())),
        };
        self.edits.push((body.source, edit.0, edit.1));
        Some(())
    }

    fn spot(&self, span: Span) -> Option<Spot<'a>> {
        let map = &self.facts.reading.map;
        let location = map.locate(span)?;
        let text = map.sources().get(location.source)?.text.as_str();
        text.get(location.bytes.clone()).map(|_| Spot {
            source: location.source,
            text,
            bytes: location.bytes,
        })
    }

    /// From an entry's key to the end of its value.
    fn entry(&self, entry: Block) -> Option<Spot<'a>> {
        let (key, body) = (self.spot(entry.key)?, self.spot(entry.body)?);
        (!entry.shared && key.bytes.end <= body.bytes.start).then_some(Spot {
            bytes: key.bytes.start..body.bytes.end,
            ..key
        })
    }
}

impl<'a> Spot<'a> {
    fn written(&self) -> &'a str {
        &self.text[self.bytes.clone()]
    }

    /// What stands before it on its line.
    fn before(&self) -> &'a str {
        let start = self.text[..self.bytes.start]
            .char_indices()
            .rev()
            .take(MAX_LINE_LENGTH)
            .take_while(|(_, c)| *c != '\n')
            .last();
        &self.text[start.map_or(self.bytes.start, |(at, _)| at)..self.bytes.start]
    }

    fn column(&self) -> usize {
        self.before().trim_start_matches('\u{feff}').chars().count()
    }

    /// The end of its last line, before the line break. A block scalar's span holds its own last break.
    fn line_end(&self) -> usize {
        let end = self.bytes.start + self.written().trim_end().len();
        end + self.text[end..]
            .find(['\r', '\n'])
            .unwrap_or(self.text.len() - end)
    }

    fn next_line(&self) -> usize {
        self.text[self.line_end()..]
            .find('\n')
            .map_or(self.text.len(), |at| self.line_end() + at + 1)
    }

    fn newline(&self) -> &'static str {
        let first_line = self.text.split('\n').next().unwrap_or_default();
        if first_line.ends_with('\r') {
            "\r\n"
        } else {
            "\n"
        }
    }

    /// For a key: it follows a `{` or a `,`, as no key of a block mapping does.
    fn is_in_flow(&self) -> bool {
        let previous = self.text[..self.bytes.start].trim_end();
        let is_in_comment = previous
            .bytes()
            .rev()
            .take(MAX_LINE_LENGTH)
            .take_while(|byte| *byte != b'\n')
            .any(|byte| byte == b'#');
        previous.ends_with('{')
            || (previous.ends_with(',') && (!is_in_comment || self.written().starts_with('"')))
    }
}

/// A number stays a string in JSON, where `.5` would not parse, and needs no quotes in YAML.
fn quoted(text: &str, is_json: bool) -> String {
    if is_json {
        format!("\"{text}\"")
    } else {
        text.to_owned()
    }
}

fn flow(entries: &[NewEntry], is_json: bool) -> String {
    let entry = |entry: &NewEntry| match entry {
        NewEntry::Amount(key, value) => {
            format!("{}: {}", quoted(key, is_json), quoted(value, is_json))
        }
        NewEntry::Json(key, value) => format!("{}: {value}", quoted(key, is_json)),
        NewEntry::Mapping(key, inner) => {
            format!("{}: {{{}}}", quoted(key, is_json), flow(inner, is_json))
        }
    };
    entries.iter().map(entry).collect::<Vec<_>>().join(", ")
}

fn lines(entries: &[NewEntry]) -> Vec<String> {
    let entry = |entry: &NewEntry| match entry {
        NewEntry::Amount(key, value) => vec![format!("{key}: {value}")],
        NewEntry::Json(key, value) => vec![format!("{key}: {value}")],
        NewEntry::Mapping(key, inner) => [format!("{key}:")]
            .into_iter()
            .chain(
                lines(inner)
                    .iter()
                    .map(|line| format!("{}{line}", " ".repeat(INDENT))),
            )
            .collect(),
    };
    entries.iter().flat_map(entry).collect()
}
