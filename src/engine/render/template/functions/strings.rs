//! Functions that cut, join and quote strings. The parts keep their marks.

use crate::engine::render::template::error::Result;
use crate::engine::render::template::print;
use crate::engine::render::template::runtime::{ANY, Call, Function};
use crate::engine::render::template::text::{Text, TextRef};
use crate::engine::render::template::value::{Kind, Map, MapType, Value};

pub const FUNCTIONS: &[Function] = &[
    ("toString", 1..=1, |call| match call.value(0).kind {
        Kind::String(_) => Ok(call.value(0).clone()),
        _ => call.printed(0).map(Value::from),
    }),
    ("toStrings", 1..=1, |call| {
        Ok(Value::strings(printed_items(call, 0)?))
    }),
    ("contains", 2..=2, |call| {
        Ok(call.str(1)?.contains(call.str(0)?).into())
    }),
    ("hasPrefix", 2..=2, |call| {
        Ok(call.str(1)?.starts_with(call.str(0)?).into())
    }),
    ("hasSuffix", 2..=2, |call| {
        Ok(call.str(1)?.ends_with(call.str(0)?).into())
    }),
    ("trim", 1..=1, |call| {
        Ok(call.text(0)?.trimmed(str::trim_start, str::trim_end).into())
    }),
    ("trimAll", 2..=2, |call| {
        let (unwanted, text) = (call.str(0)?, call.text(1)?);
        call.budget()
            .read(unwanted.len().saturating_mul(text.len()))?;
        let is_unwanted = |character| unwanted.contains(character);
        Ok(text
            .trimmed(
                |text| text.trim_start_matches(is_unwanted),
                |text| text.trim_end_matches(is_unwanted),
            )
            .into())
    }),
    ("trimPrefix", 2..=2, |call| {
        let prefix = call.str(0)?;
        Ok(call
            .text(1)?
            .trimmed(
                |text| text.strip_prefix(prefix).unwrap_or(text),
                |text| text,
            )
            .into())
    }),
    ("trimSuffix", 2..=2, |call| {
        let suffix = call.str(0)?;
        Ok(call
            .text(1)?
            .trimmed(
                |text| text,
                |text| text.strip_suffix(suffix).unwrap_or(text),
            )
            .into())
    }),
    ("trunc", 2..=2, |call| {
        let (count, text) = (call.int(0)?, call.text(1)?);
        let kept = count.unsigned_abs().min(text.len() as u64) as usize;
        Ok(text
            .slice(if count < 0 {
                text.len() - kept..text.len()
            } else {
                0..kept
            })
            .into())
    }),
    ("substr", 3..=3, substring),
    ("repeat", 2..=2, |call| {
        let (count, text) = (call.count(0)?, call.str(1)?);
        call.budget().has_room(count, text.len())?;
        Ok(text.repeat(count).into())
    }),
    ("replace", 3..=3, |call| {
        replace(call, call.text(2)?, call.str(0)?, call.text(1)?).map(Value::from)
    }),
    ("indent", 2..=2, |call| indent(call, "")),
    ("nindent", 2..=2, |call| indent(call, "\n")),
    ("quote", 0..=ANY, |call| {
        join_arguments(call, |text| {
            Text::marked(print::quote(&text), text.whole().mark())
        })
    }),
    ("squote", 0..=ANY, |call| {
        join_arguments(call, |text| {
            Text::marked(format!("'{}'", &*text), text.whole().mark())
        })
    }),
    ("cat", 0..=ANY, |call| join_arguments(call, |text| text)),
    ("join", 2..=2, |call| {
        join(call, &printed_items(call, 1)?, call.str(0)?)
    }),
    ("splitList", 2..=2, |call| {
        Ok(Value::strings(split(call, call.text(1)?, usize::MAX)?))
    }),
    ("split", 2..=2, |call| {
        Ok(numbered(split(call, call.text(1)?, usize::MAX)?))
    }),
    ("splitn", 3..=3, |call| {
        let most = usize::try_from(call.int(1)?).unwrap_or(usize::MAX);
        Ok(numbered(split(call, call.text(2)?, most)?))
    }),
    ("sortAlpha", 1..=1, |call| {
        let mut items = if call.value(0).is_nil() {
            vec![call.printed(0)?]
        } else {
            printed_items(call, 0)?
        };
        items.sort_by_cached_key(|item| item[..].to_owned());
        Ok(Value::strings(items))
    }),
    ("plural", 3..=3, |call| {
        Ok(call.text(if call.int(2)? == 1 { 0 } else { 1 })?.into())
    }),
    ("hello", 0..=0, |_| Ok("Hello!".into())),
];

fn substring(call: &Call) -> Result<Value> {
    let (start, end, text) = (call.int(0)?, call.int(1)?, call.text(2)?);
    let length = text.len() as i64;
    let (start, end) = match start {
        ..0 => (0, end),
        _ if end < 0 || end > length => (start, length),
        _ => (start, end),
    };
    if start > end || end > length {
        return Err(call.error(format!("slice bounds out of range [{start}:{end}]")));
    }
    Ok(text.slice(start as usize..end as usize).into())
}

fn replace(call: &Call, text: TextRef, old: &str, new: TextRef) -> Result<Text> {
    let count = text.matches(old).count();
    call.budget().step(count / 4)?;
    call.budget()
        .has_room(count, new.to_text().size() + size_of::<Value>())?;
    Ok(text.replace(old, new))
}

fn indent(call: &Call, before: &str) -> Result<Value> {
    let (width, text) = (call.count(0)?, call.text(1)?);
    let line_count = text.matches('\n').count() + 1;
    call.budget().step(line_count / 4)?;
    call.budget()
        .has_room(line_count, width.saturating_add(size_of::<Value>()))?;
    let padding = " ".repeat(width);
    let mut indented = Text::from([before, &padding].concat());
    for (run, mark) in text.runs() {
        let mut done = 0;
        for line in run.split_inclusive('\n') {
            indented.push_marked(line, mark.skip(done));
            if line.ends_with('\n') {
                indented.push_padding(&padding);
            }
            done += line.len();
        }
    }
    Ok(indented.into())
}

/// The items of a list as strings, without its nils. Anything else is a list of one.
fn printed_items(call: &Call, index: usize) -> Result<Vec<Text>> {
    let value = call.value(index);
    printed(call, value.as_list().unwrap_or(std::slice::from_ref(value)))
}

fn printed(call: &Call, values: &[Value]) -> Result<Vec<Text>> {
    call.budget().allocate(values.len() * size_of::<Text>())?;
    values
        .iter()
        .filter(|value| !value.is_nil())
        .map(|value| print::to_text(value, call.budget()))
        .collect()
}

fn join_arguments(call: &Call, wrap: fn(Text) -> Text) -> Result<Value> {
    let parts: Vec<Text> = printed(call, call.arguments)?
        .into_iter()
        .map(wrap)
        .collect();
    join(call, &parts, " ")
}

fn join(call: &Call, parts: &[Text], separator: &str) -> Result<Value> {
    call.budget().has_room(parts.len(), separator.len())?;
    let mut joined = Text::default();
    for (index, part) in parts.iter().enumerate() {
        joined.push_str(if index == 0 { "" } else { separator });
        joined.push(part.whole());
    }
    Ok(joined.into())
}

/// Splits at the call's first argument, into `most` parts or fewer.
fn split<'a>(call: &Call, text: TextRef<'a>, most: usize) -> Result<Vec<TextRef<'a>>> {
    let separator = call.str(0)?;
    if most == 0 || (separator.is_empty() && text.is_empty()) {
        return Ok(Vec::new());
    }
    call.budget().allocate(text.len())?;
    // The empty separator stands between characters, and not at the ends.
    let is_cut = |at: &usize| !separator.is_empty() || (1..text.len()).contains(at);
    let mut parts = Vec::new();
    let mut start = 0;
    for at in text
        .as_str()
        .match_indices(separator)
        .map(|(at, _)| at)
        .filter(is_cut)
        .take(most - 1)
    {
        call.budget().allocate(4 * size_of::<Text>())?;
        parts.push(text.slice(start..at));
        start = at + separator.len();
    }
    parts.push(text.slice(start..text.len()));
    Ok(parts)
}

fn numbered(parts: Vec<TextRef>) -> Value {
    let map: Map = parts
        .into_iter()
        .enumerate()
        .map(|(index, part)| (format!("_{index}"), part.into()))
        .collect();
    Kind::Map(map, MapType::Strings).into()
}
