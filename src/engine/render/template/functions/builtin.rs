//! The functions of Go's own template package.

use std::cmp::Ordering;
use std::fmt::Write;

use crate::engine::render::template::error::Result;
use crate::engine::render::template::print;
use crate::engine::render::template::runtime::{ANY, Call, Function};
use crate::engine::render::template::text::Text;
use crate::engine::render::template::value::{Kind, MapType, Value};

pub const FUNCTIONS: &[Function] = &[
    ("not", 1..=1, |call| Ok((!call.value(0).is_true()).into())),
    ("eq", 2..=ANY, |call| equals_any(call).map(Value::from)),
    ("ne", 2..=2, |call| Ok((!equals_any(call)?).into())),
    ("lt", 2..=2, |call| Ok(order(call)?.is_lt().into())),
    ("le", 2..=2, |call| Ok(order(call)?.is_le().into())),
    ("gt", 2..=2, |call| Ok(order(call)?.is_gt().into())),
    ("ge", 2..=2, |call| Ok(order(call)?.is_ge().into())),
    ("len", 1..=1, |call| match call.value(0).length() {
        Some(length) => Ok(Value::int(length as i64)),
        None => Err(call.error(format!("len of type {}", call.value(0).type_name()))),
    }),
    ("index", 1..=ANY, index),
    ("print", 0..=ANY, |call| sprint(call).map(Value::from)),
    ("printf", 1..=ANY, |call| {
        print::printf(call.text(0)?, call.rest(1), call.budget()).map(Value::from)
    }),
    ("println", 0..=ANY, |call| {
        let mut line = Text::default();
        for (index, argument) in call.arguments.iter().enumerate() {
            line.push_str(if index == 0 { "" } else { " " });
            print::print(&mut line, argument, call.budget())?;
        }
        line.push_str("\n");
        Ok(line.into())
    }),
    ("html", 0..=ANY, |call| escape(call, escape_html)),
    ("js", 0..=ANY, |call| escape(call, escape_javascript)),
    ("urlquery", 0..=ANY, |call| escape(call, escape_query)),
];

fn equals_any(call: &Call) -> Result<bool> {
    let left = call.value(0);
    for right in call.rest(1) {
        let is_equal = match (&left.kind, &right.kind) {
            (Kind::Nil, _) | (_, Kind::Nil) => left.is_nil() && right.is_nil(),
            (Kind::Bool(left), Kind::Bool(right)) => left == right,
            (Kind::Time(left), Kind::Time(right)) => left == right,
            _ => compare(call, left, right)?.is_eq(),
        };
        if is_equal {
            return Ok(true);
        }
    }
    Ok(false)
}

fn order(call: &Call) -> Result<Ordering> {
    compare(call, call.value(0), call.value(1))
}

fn compare(call: &Call, left: &Value, right: &Value) -> Result<Ordering> {
    match (&left.kind, &right.kind) {
        (Kind::Int(left) | Kind::Int64(left), Kind::Int(right) | Kind::Int64(right)) => {
            Ok(left.cmp(right))
        }
        (Kind::Float(left), Kind::Float(right)) => {
            Ok(left.partial_cmp(right).unwrap_or(Ordering::Greater))
        }
        (Kind::String(left), Kind::String(right)) => {
            call.budget().read(left.len().min(right.len()))?;
            Ok(left[..].cmp(&right[..]))
        }
        _ => Err(call.error(format!(
            "incompatible types for comparison: {} and {}",
            left.type_name(),
            right.type_name()
        ))),
    }
}

fn index(call: &Call) -> Result<Value> {
    let mut value = call.value(0).clone();
    if value.is_nil() {
        return Err(call.error("index of untyped nil"));
    }
    for at in 1..call.arguments.len() {
        let position = || match call.value(at).kind {
            Kind::Int(position) | Kind::Int64(position) => match usize::try_from(position) {
                Ok(position) if Some(position) < value.length() => Ok(position),
                _ => Err(call.error(format!("index out of range: {position}"))),
            },
            _ => Err(call.error(format!(
                "cannot index slice/array with type {}",
                call.value(at).type_name()
            ))),
        };
        value = match &value.kind {
            Kind::Map(map, MapType::Strings) => map.get(call.str(at)?).unwrap_or_else(|| "".into()),
            Kind::Map(map, _) => map.get(call.str(at)?).unwrap_or_default(),
            Kind::List(items, _) => items[position()?].clone(),
            Kind::String(text) | Kind::Bytes(text) => {
                Value::int64(text.as_bytes()[position()?].into())
            }
            Kind::Nil => return Err(call.error("index of nil pointer")),
            _ => return Err(call.error(format!("can't index item of type {}", value.type_name()))),
        };
    }
    Ok(value)
}

/// A space stands between two arguments when neither is a string.
fn sprint(call: &Call) -> Result<Text> {
    let mut text = Text::default();
    let mut wants_space = false;
    for argument in call.arguments {
        let is_string = argument.as_text().is_some();
        if wants_space && !is_string {
            text.push_str(" ");
        }
        print::print(&mut text, argument, call.budget())?;
        wants_space = !is_string;
    }
    Ok(text)
}

fn escape(call: &Call, write: fn(&mut String, char) -> std::fmt::Result) -> Result<Value> {
    let text = match call.arguments {
        [only] if only.is_nil() => String::from("<no value>").into(),
        _ => sprint(call)?,
    };
    call.budget().has_room(text.len(), "\\u0000".len())?;
    let mut escaped = String::new();
    for character in text.chars() {
        let _ = write(&mut escaped, character);
    }
    Ok(escaped.into())
}

fn escape_html(out: &mut String, character: char) -> std::fmt::Result {
    match character {
        '"' => out.write_str("&#34;"),
        '\'' => out.write_str("&#39;"),
        '&' => out.write_str("&amp;"),
        '<' => out.write_str("&lt;"),
        '>' => out.write_str("&gt;"),
        '\0' => out.write_char(char::REPLACEMENT_CHARACTER),
        _ => out.write_char(character),
    }
}

fn escape_javascript(out: &mut String, character: char) -> std::fmt::Result {
    match character {
        '\\' | '\'' | '"' => write!(out, "\\{character}"),
        '<' | '>' | '&' | '=' | '\0'..='\u{1f}' => write!(out, "\\u{:04X}", u32::from(character)),
        _ => out.write_char(character),
    }
}

fn escape_query(out: &mut String, character: char) -> std::fmt::Result {
    match character {
        ' ' => out.write_char('+'),
        'a'..='z' | 'A'..='Z' | '0'..='9' | '-' | '_' | '.' | '~' => out.write_char(character),
        _ => character
            .to_string()
            .bytes()
            .try_for_each(|byte| write!(out, "%{byte:02X}")),
    }
}
