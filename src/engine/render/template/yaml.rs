//! `toYaml`, as go-yaml writes: the same order of keys, quotes and line breaks.
//!
//! Charts indent, search and hash this text, and run it through `tpl`, so its layout matters.

use std::rc::Rc;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::budget::Budget;
use super::error::Result;
use super::json::Json;
use super::number;
use super::text::{Mark, Text};
use super::value::Value;
use crate::engine::read::syntax::{self, resolve_plain};

/// A scalar is folded at the first space past this column.
const FOLD_COLUMN: usize = 80;

/// A longer key needs a `?` before it.
const MAX_SIMPLE_KEY: usize = 128;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// `toYaml`: go-yaml v2, by way of JSON.
    Usual,
    /// `toYamlPretty`: go-yaml v3, which indents lists and folds no line.
    Pretty,
}

pub fn to_yaml(value: &Value, style: Style, budget: &Budget) -> Result<Text> {
    let mut writer = Writer {
        out: Text::default(),
        column: 0,
        style,
        budget,
    };
    writer.value(value, Place::Root)?;
    // Helm takes off the last line break, even when it belongs to a block scalar.
    if writer.out.ends_with('\n') {
        return Ok(writer.out.whole().slice(0..writer.out.len() - 1).to_text());
    }
    Ok(writer.out)
}

/// What a value follows, and the column of that key or dash.
#[derive(Clone, Copy)]
enum Place {
    Root,
    AfterKey(usize),
    AfterDash(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    Plain,
    Single,
    Double,
    Literal,
}

struct Writer<'a> {
    out: Text,
    column: usize,
    style: Style,
    budget: &'a Budget,
}

impl Writer<'_> {
    fn value(&mut self, value: &Value, place: Place) -> Result<()> {
        let _level = self.budget.enter()?;
        let written = match Json::of(value)? {
            Json::Null => "null".into(),
            Json::Bool(truth) => truth.to_string(),
            Json::Integer(number) => number.to_string(),
            Json::Float(number) if self.style == Style::Usual && is_integer(number) => {
                (number + 0.0).to_string()
            }
            Json::Float(number) => number::general(number, None),
            Json::Array([]) => "[]".into(),
            Json::Array(items) => return self.list(items, place, value.mark),
            Json::Object(entries) if entries.is_empty() => "{}".into(),
            Json::Object(entries) => return self.map(entries, place, value.mark),
            Json::String(text) => {
                let indent = self.start_scalar(place)?;
                return self.string(
                    &text,
                    Some(indent),
                    text.whole().or_marked(value.mark).mark(),
                );
            }
        };
        self.start_scalar(place)?;
        self.write(&written, value.mark)
    }

    /// Returns the column of the scalar's later lines.
    fn start_scalar(&mut self, place: Place) -> Result<usize> {
        let (Place::AfterKey(column) | Place::AfterDash(column)) = place else {
            return Ok(2);
        };
        self.write(" ", Mark::None)?;
        Ok(column + 2)
    }

    fn list(&mut self, items: &[Value], place: Place, mark: Mark) -> Result<()> {
        let column = match place {
            Place::Root => 0,
            Place::AfterKey(column) if self.style == Style::Usual => column,
            Place::AfterKey(column) | Place::AfterDash(column) => column + 2,
        };
        for (index, item) in items.iter().enumerate() {
            self.start_member(index, place, column)?;
            self.write("-", mark)?;
            self.value(item, Place::AfterDash(column))?;
        }
        Ok(())
    }

    /// The colons carry the map's own mark, as the dashes do a list's.
    fn map(&mut self, mut entries: Vec<(Rc<str>, Value)>, place: Place, mark: Mark) -> Result<()> {
        let column = match place {
            Place::Root => 0,
            Place::AfterKey(column) | Place::AfterDash(column) => column + 2,
        };
        entries.sort_by(|left, right| key_order(&left.0).cmp(key_order(&right.0)));
        for (index, (key, value)) in entries.iter().enumerate() {
            self.start_member(index, place, column)?;
            if key.len() <= MAX_SIMPLE_KEY && !key.contains('\n') {
                self.string(key, None, value.mark.of_key())?;
                self.write(":", mark)?;
                self.value(value, Place::AfterKey(column))?;
            } else {
                self.write("? ", Mark::None)?;
                self.string(key, Some(column + 2), value.mark.of_key())?;
                self.new_line(column)?;
                self.write(":", mark)?;
                self.value(value, Place::AfterDash(column))?;
            }
        }
        Ok(())
    }

    fn start_member(&mut self, index: usize, place: Place, column: usize) -> Result<()> {
        match (index, place) {
            (0, Place::AfterDash(_)) => self.write(" ", Mark::None),
            _ => self.new_line(column),
        }
    }

    /// Later lines start at the column `indent`. A key has none, and stays on one line.
    fn string(&mut self, string: &str, indent: Option<usize>, mark: Mark) -> Result<()> {
        let fold_to = if self.style == Style::Usual {
            indent
        } else {
            None
        };
        self.budget.has_room(string.len(), "\\x00".len())?;
        match quoting(string, self.style) {
            Quoting::Plain => self.folded(string, Quoting::Plain, fold_to, mark),
            Quoting::Single => self.folded(
                &format!("'{}'", string.replace('\'', "''")),
                Quoting::Single,
                fold_to,
                mark,
            ),
            Quoting::Double => self.folded(&double_quoted(string), Quoting::Double, fold_to, mark),
            Quoting::Literal => self.literal(string, indent.unwrap_or(2), mark),
        }
    }

    fn folded(
        &mut self,
        written: &str,
        quoting: Quoting,
        indent: Option<usize>,
        mark: Mark,
    ) -> Result<()> {
        let Some(indent) = indent else {
            return self.write(written, mark);
        };
        let bytes = written.as_bytes();
        let mut done = 0;
        for (at, _) in written.match_indices(' ') {
            let is_at_quote = quoting != Quoting::Plain && (at == 1 || at + 2 == bytes.len());
            let space_follows = bytes.get(at + 1) == Some(&b' ');
            if is_at_quote
                || written[..at].ends_with(' ')
                || (space_follows && quoting != Quoting::Double)
            {
                continue;
            }
            self.write(&written[done..at], mark)?;
            done = at;
            if self.column > FOLD_COLUMN {
                self.write(
                    &format!(
                        "\n{}{}",
                        " ".repeat(indent),
                        if space_follows { "\\" } else { "" }
                    ),
                    mark,
                )?;
                done += 1;
            }
        }
        self.write(&written[done..], mark)
    }

    fn literal(&mut self, string: &str, indent: usize, mark: Mark) -> Result<()> {
        self.write(
            if string.starts_with([' ', '\n']) {
                "|2"
            } else {
                "|"
            },
            mark,
        )?;
        if !string.ends_with('\n') {
            self.write("-", mark)?;
        } else if string == "\n" || string.ends_with("\n\n") {
            self.write("+", mark)?;
        }
        let padding = " ".repeat(indent);
        for line in string.split('\n') {
            self.write("\n", mark)?;
            if !line.is_empty() {
                self.write(&padding, mark)?;
                self.write(line, mark)?;
            }
        }
        Ok(())
    }

    fn new_line(&mut self, column: usize) -> Result<()> {
        if self.column > 0 {
            self.write("\n", Mark::None)?;
        }
        self.write(&" ".repeat(column), Mark::None)
    }

    fn write(&mut self, string: &str, mark: Mark) -> Result<()> {
        self.budget.allocate(string.len() + size_of::<Mark>())?;
        self.out.push_marked(string, mark);
        self.column = match string.rsplit_once('\n') {
            Some((_, last_line)) => last_line.chars().count(),
            None => self.column + string.chars().count(),
        };
        Ok(())
    }
}

/// Whether its JSON is read back as an `int64` or a `uint64`.
fn is_integer(number: f64) -> bool {
    number.fract() == 0.0 && (i64::MIN as f64..u64::MAX as f64).contains(&number)
}

/// Signs come first, then numbers by their size, then letters.
fn key_order(mut key: &str) -> impl Iterator<Item = (bool, u64, usize, char)> {
    std::iter::from_fn(move || {
        let first = key.chars().next()?;
        let digits = key.bytes().take_while(u8::is_ascii_digit).count();
        let number = key[..digits].parse().unwrap_or(0);
        key = &key[digits.max(first.len_utf8())..];
        Some((first.is_alphabetic(), number, digits, first))
    })
}

fn quoting(string: &str, style: Style) -> Quoting {
    let is_special = |character| match character {
        '\t' if style == Style::Pretty => false,
        _ => !is_printable(character),
    };
    if string.contains(is_special) {
        return Quoting::Double;
    }
    if string.contains('\n') {
        return if string.ends_with(' ') || string.contains(" \n") {
            Quoting::Double
        } else {
            Quoting::Literal
        };
    }
    if string.contains('\t') || has_another_type(string) {
        return Quoting::Double;
    }
    let starts_as_syntax = string.starts_with(|character| "#,[]{}&*!|>'\"%@` ".contains(character))
        || ["---", "...", "- ", "? "]
            .iter()
            .any(|start| string.starts_with(start))
        || matches!(string, "-" | "?");
    let holds_syntax =
        string.contains(": ") || string.contains(" #") || string.ends_with([':', ' ']);
    if starts_as_syntax || holds_syntax {
        Quoting::Single
    } else {
        Quoting::Plain
    }
}

/// Whether YAML 1.1 takes it for something other than a string when it has no quotes.
fn has_another_type(string: &str) -> bool {
    static RARE_TYPES: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let infinite = r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)";
        let base_60 = r"[-+]?[0-9][0-9_]*(:[0-5]?[0-9])+(\.[0-9_]*)?";
        let time = r"\d{4}-\d\d?-\d\d?([Tt]\d\d?:\d\d?:\d\d?(\.\d+)?(Z|[-+]\d\d:\d\d)| \d\d?:\d\d?:\d\d?(\.\d+)?)?";
        Regex::new(&format!("^({infinite}|{base_60}|{time})$")).ok()
    });
    let may_be_rare = string
        .starts_with(|character: char| character.is_ascii_digit() || "+-.".contains(character));
    resolve_plain(string) != syntax::Value::String(string)
        || (may_be_rare
            && RARE_TYPES
                .as_ref()
                .is_some_and(|types| types.is_match(string)))
}

fn is_printable(character: char) -> bool {
    matches!(character, '\n' | ' '..='~' | '\u{a0}'..='\u{fffd}')
        && !matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}')
}

fn double_quoted(string: &str) -> String {
    let mut quoted = String::from('"');
    for character in string.chars() {
        match (character, u32::from(character)) {
            ('"' | '\\', _) => quoted.extend(['\\', character]),
            ('\0', _) => quoted.push_str("\\0"),
            ('\u{1b}', _) => quoted.push_str("\\e"),
            (_, code @ 7..=13) => quoted.extend(['\\', char::from(b"abtnvfr"[code as usize - 7])]),
            _ if is_printable(character) => quoted.push(character),
            (_, code @ ..=0xff) => quoted.push_str(&format!("\\x{code:02X}")),
            (_, code @ ..=0xffff) => quoted.push_str(&format!("\\u{code:04X}")),
            (_, code) => quoted.push_str(&format!("\\U{code:08X}")),
        }
    }
    quoted.push('"');
    quoted
}
