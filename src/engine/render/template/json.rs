//! `toJson` and its relatives, as Go's `encoding/json` writes.

use std::fmt::Write;
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::budget::Budget;
use super::error::{Error, Result};
use super::text::{Mark, Text};
use super::value::{Kind, ListType, StructType, Value};
use super::{number, time};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Compact,
    /// Compact, with `<`, `>` and `&` left as they are.
    Raw,
    Pretty,
}

/// A value as JSON sees it. `toYaml` goes through JSON, and so starts from this too.
pub enum Json<'a> {
    Null,
    Bool(bool),
    Integer(i64),
    Float(f64),
    String(Rc<Text>),
    Array(&'a [Value]),
    Object(Vec<(Rc<str>, Value)>),
}

impl Json<'_> {
    pub fn of(value: &Value) -> Result<Json<'_>> {
        let string = |string: String| Json::String(Rc::new(string.into()));
        Ok(match &value.kind {
            Kind::Nil | Kind::List(_, ListType::Nil) => Json::Null,
            Kind::Bool(value) => Json::Bool(*value),
            Kind::Int(number) | Kind::Int64(number) => Json::Integer(*number),
            Kind::Float(number) if number.is_finite() => Json::Float(*number),
            Kind::Float(number) => {
                return Err(Error::unsupported(format!(
                    "toJson {}",
                    number::not_finite(*number)
                )));
            }
            Kind::String(text) => Json::String(text.clone()),
            Kind::Bytes(bytes) => string(BASE64_STANDARD.encode(bytes.as_bytes())),
            Kind::Time(seconds) => string(time::format(*seconds, time::RFC_3339)),
            Kind::List(items, _) => Json::Array(items),
            Kind::Map(map, _) => Json::Object(map.entries()),
            Kind::Struct(value) if value.of == StructType::Version => {
                string(value.string.clone().unwrap_or_default())
            }
            Kind::Struct(value) => Json::Object(
                value
                    .fields
                    .iter()
                    .map(|(name, value)| (Rc::from(*name), value.clone()))
                    .collect(),
            ),
        })
    }
}

pub fn to_json(value: &Value, style: Style, budget: &Budget) -> Result<Text> {
    let mut writer = Writer {
        out: Text::default(),
        style,
        budget,
    };
    writer.value(value, 0)?;
    Ok(writer.out)
}

struct Writer<'a> {
    out: Text,
    style: Style,
    budget: &'a Budget,
}

impl Writer<'_> {
    fn value(&mut self, value: &Value, depth: usize) -> Result<()> {
        let _level = self.budget.enter()?;
        match Json::of(value)? {
            Json::Null => self.write("null", value.mark),
            Json::Bool(truth) => self.write(&truth.to_string(), value.mark),
            Json::Integer(number) => self.write(&number.to_string(), value.mark),
            Json::Float(number) => self.write(&number::json(number), value.mark),
            Json::String(text) => self.string(&text, text.whole().or_marked(value.mark).mark()),
            Json::Array([]) => self.write("[]", value.mark),
            Json::Object(entries) if entries.is_empty() => self.write("{}", value.mark),
            Json::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.write(if index == 0 { "[" } else { "," }, value.mark)?;
                    self.new_line(depth + 1)?;
                    self.value(item, depth + 1)?;
                }
                self.new_line(depth)?;
                self.write("]", value.mark)
            }
            Json::Object(entries) => {
                for (index, (key, member)) in entries.iter().enumerate() {
                    self.write(if index == 0 { "{" } else { "," }, value.mark)?;
                    self.new_line(depth + 1)?;
                    self.string(key, member.mark.of_key())?;
                    self.write(
                        if self.style == Style::Pretty {
                            ": "
                        } else {
                            ":"
                        },
                        Mark::None,
                    )?;
                    self.value(member, depth + 1)?;
                }
                self.new_line(depth)?;
                self.write("}", value.mark)
            }
        }
    }

    fn new_line(&mut self, depth: usize) -> Result<()> {
        if self.style != Style::Pretty {
            return Ok(());
        }
        self.write(&format!("\n{}", "  ".repeat(depth)), Mark::None)
    }

    fn string(&mut self, string: &str, mark: Mark) -> Result<()> {
        self.budget.has_room(string.len(), "\\u0000".len())?;
        self.write(&quote(string, self.style), mark)
    }

    fn write(&mut self, string: &str, mark: Mark) -> Result<()> {
        self.budget.allocate(string.len() + size_of::<Mark>())?;
        self.out.push_marked(string, mark);
        Ok(())
    }
}

pub fn quote(string: &str, style: Style) -> String {
    let mut quoted = String::with_capacity(string.len() + 2);
    quoted.push('"');
    for character in string.chars() {
        let _ = match character {
            '"' | '\\' => write!(quoted, "\\{character}"),
            '\n' => quoted.write_str("\\n"),
            '\r' => quoted.write_str("\\r"),
            '\t' => quoted.write_str("\\t"),
            '\u{8}' => quoted.write_str("\\b"),
            '\u{c}' => quoted.write_str("\\f"),
            '<' | '>' | '&' if style == Style::Raw => quoted.write_char(character),
            '\0'..='\u{1f}' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => {
                write!(quoted, "\\u{:04x}", u32::from(character))
            }
            _ => quoted.write_char(character),
        };
    }
    quoted.push('"');
    quoted
}
