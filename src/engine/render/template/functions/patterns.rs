//! Regular expressions. The library has Go's syntax, except for Unicode classes.

use std::rc::Rc;

use regex_lite::{Captures, Regex, RegexBuilder};

use crate::engine::render::template::error::{Error, Result};
use crate::engine::render::template::runtime::{Call, Function};
use crate::engine::render::template::text::{Text, TextRef};
use crate::engine::render::template::value::{ListType, Value};

/// The most bytes of one compiled expression.
const MAX_SIZE: usize = 1 << 17;

pub const FUNCTIONS: &[Function] = &[
    ("regexMatch", 2..=2, |call| {
        Ok((!is_refused_by_go(call.str(0)?) && compile(call)?.is_match(call.str(1)?)).into())
    }),
    ("mustRegexMatch", 2..=2, |call| {
        Ok(compile(call)?.is_match(call.str(1)?).into())
    }),
    ("regexFind", 2..=2, |call| {
        let text = call.text(1)?;
        Ok(text
            .slice(
                compile(call)?
                    .find(&text)
                    .map_or(0..0, |found| found.range()),
            )
            .into())
    }),
    ("regexFindAll", 3..=3, |call| {
        let mut found = Vec::new();
        for_each_match(call, most(call)?, |_, whole| {
            found.push(whole);
            Ok(())
        })?;
        Ok(if found.is_empty() {
            Value::typed_list(Vec::new(), ListType::Nil)
        } else {
            Value::strings(found)
        })
    }),
    ("regexReplaceAll", 3..=3, |call| replace(call, true)),
    ("regexReplaceAllLiteral", 3..=3, |call| replace(call, false)),
    ("regexSplit", 3..=3, split),
    ("regexQuoteMeta", 1..=1, |call| {
        let mut quoted = String::new();
        for character in call.str(0)?.chars() {
            if r"\.+*?()|[]{}^$".contains(character) {
                quoted.push('\\');
            }
            quoted.push(character);
        }
        Ok(quoted.into())
    }),
];

/// Compiles the first argument, and charges for one search in the second.
fn compile(call: &Call) -> Result<Rc<Regex>> {
    let pattern = call.str(0)?;
    // A counted repetition is written out, so a short pattern with one can be a large program.
    let weight = pattern.len() + if pattern.contains('{') { 256 } else { 0 };
    call.budget()
        .read(weight.saturating_mul(call.str(1)?.len()))?;
    if let Some(regex) = call.runtime.regexes.borrow().get(pattern) {
        return Ok(regex.clone());
    }
    call.budget().allocate(MAX_SIZE + pattern.len())?;
    let built = RegexBuilder::new(&translate(pattern))
        .size_limit(MAX_SIZE)
        .build();
    let regex =
        Rc::new(built.map_err(|_| Error::unsupported(format!("{} {pattern:?}", call.name)))?);
    call.runtime
        .regexes
        .borrow_mut()
        .insert(pattern.into(), regex.clone());
    Ok(regex)
}

/// To `regexMatch`, a pattern that Go cannot compile matches nothing. Charts do have these two
/// kinds: a glob, and a look-around.
fn is_refused_by_go(pattern: &str) -> bool {
    let is_escaped = |at: usize| pattern[..at].ends_with(['\\', '[']);
    let looks_around = |start: &&str| pattern.match_indices(*start).any(|(at, _)| !is_escaped(at));
    pattern.starts_with('*') || ["(?=", "(?!", "(?<=", "(?<!"].iter().any(looks_around)
}

/// Escapes what is literal to Go and is syntax to the library.
fn translate(pattern: &str) -> String {
    let mut translated = String::new();
    let mut rest = pattern;
    let mut is_in_class = false;
    while let Some(character) = rest.chars().next() {
        let mut length = character.len_utf8();
        let after = &rest[length..];
        match character {
            // Go takes all up to `\E` as it is.
            '\\' if after.starts_with('Q') => {
                let literal;
                (literal, rest) = after[1..].split_once(r"\E").unwrap_or((&after[1..], ""));
                translated.push_str(&regex_lite::escape(literal));
                continue;
            }
            // These two would be word boundaries.
            '\\' if after.starts_with(['<', '>']) => {
                rest = after;
                continue;
            }
            '\\' => length += after.chars().next().map_or(0, char::len_utf8),
            '[' if !is_in_class => {
                is_in_class = true;
                length += ["^]", "]"]
                    .iter()
                    .find(|start| after.starts_with(**start))
                    .map_or(0, |start| start.len());
            }
            '[' if after.starts_with(':') => length = rest.find(":]").map_or(length, |end| end + 2),
            ']' => is_in_class = false,
            '[' | '&' | '~' if is_in_class => translated.push('\\'),
            // A range may start at a dash.
            '-' if is_in_class && after.starts_with('-') && translated.ends_with('[') => {
                translated.push('\\');
                length += 1;
            }
            // The library takes `--` for the difference of two classes.
            '-' if is_in_class && (translated.ends_with('-') || ends_with_class(&translated)) => {
                translated.push('\\')
            }
            '{' if !is_in_class && !starts_with_count(after) => translated.push('\\'),
            _ => {}
        }
        translated.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    translated
}

/// After `\w` and the like, a dash starts no range.
fn ends_with_class(pattern: &str) -> bool {
    [r"\w", r"\d", r"\s", r"\W", r"\D", r"\S", ":]"]
        .iter()
        .any(|class| pattern.ends_with(class))
}

/// Whether `2}`, `2,}` or `2,5}` comes next.
fn starts_with_count(text: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    let after_least = text.trim_start_matches(is_digit);
    let after_most = after_least
        .strip_prefix(',')
        .unwrap_or(after_least)
        .trim_start_matches(is_digit);
    text.starts_with(is_digit) && after_most.starts_with('}')
}

/// The third argument, where a negative number means all.
fn most(call: &Call) -> Result<usize> {
    Ok(usize::try_from(call.int(2)?).unwrap_or(usize::MAX))
}

fn for_each_match<'a>(
    call: &Call<'a>,
    most: usize,
    mut visit: impl FnMut(&Captures, TextRef<'a>) -> Result<()>,
) -> Result<()> {
    let (regex, text) = (compile(call)?, call.text(1)?);
    for captures in regex.captures_iter(&text).take(most) {
        let range = whole_range(&captures);
        // In the worst case each search reads to the end of the text.
        call.budget().step(1 + (text.len() - range.end) / 64)?;
        call.budget().allocate(size_of::<Text>() + range.len())?;
        visit(&captures, text.slice(range))?;
    }
    Ok(())
}

fn whole_range(captures: &Captures) -> std::ops::Range<usize> {
    captures.get(0).map_or(0..0, |whole| whole.range())
}

fn replace(call: &Call, expands: bool) -> Result<Value> {
    let (text, replacement) = (call.text(1)?, call.str(2)?);
    let reference_count = if expands {
        replacement.matches('$').count()
    } else {
        0
    };
    let mut replaced = Text::default();
    let mut done = 0;
    for_each_match(call, usize::MAX, |captures, whole| {
        call.budget().allocate(
            reference_count
                .saturating_mul(whole.len())
                .saturating_add(replacement.len()),
        )?;
        let range = whole_range(captures);
        replaced.push(text.slice(done..range.start));
        done = range.end;
        if reference_count == 0 {
            replaced.push_str(replacement);
        } else {
            let mut expanded = String::new();
            captures.expand(replacement, &mut expanded);
            replaced.push_str(&expanded);
        }
        Ok(())
    })?;
    replaced.push(text.slice(done..text.len()));
    Ok(replaced.into())
}

/// An empty match at either end of the text gives no empty part.
fn split(call: &Call) -> Result<Value> {
    let (text, most) = (call.text(1)?, most(call)?);
    if most == 0 {
        return Ok(Value::typed_list(Vec::new(), ListType::Nil));
    }
    if text.is_empty() && !call.str(0)?.is_empty() {
        return Ok(Value::strings([""]));
    }
    let mut parts = Vec::new();
    let mut last = 0..0;
    for_each_match(call, most, |captures, _| {
        let range = whole_range(captures);
        if parts.len() < most - 1 {
            if range.end > 0 {
                parts.push(text.slice(last.end..range.start));
            }
            last = range;
        }
        Ok(())
    })?;
    if last.start < text.len() {
        parts.push(text.slice(last.end..text.len()));
    }
    Ok(Value::strings(parts))
}
