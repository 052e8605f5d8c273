//! Replaces a message's braces and backticks with the marks that `Language::say` follows.

use crate::catalogue::Entry;
use crate::marks::{ARGUMENT, CODE, END, NAME, OTHER, PLURAL, PLURAL_END};

/// Compiles `entry`, which must use exactly the parameters that its `english` twin declares.
pub fn compile(entry: &Entry, english: &Entry) -> Result<String, String> {
    let fault = |what: String| format!("{}: {} {what}", entry.place, entry.key);
    let mut unused: Vec<&str> = english
        .parameters
        .iter()
        .map(|(name, _)| name.as_str())
        .collect();
    let (mut out, mut plural, mut in_code, mut in_strong) = (String::new(), None, false, false);
    let text = entry.text.replace("\\n ", "\n").replace("\\n", "\n");
    let mut rest = text.as_str();
    while let Some(next) = rest.chars().next() {
        rest = &rest[next.len_utf8()..];
        match (next, plural) {
            ('{', _) if !placeholder(rest).is_empty() => {
                let name = placeholder(rest);
                let at = english.parameters.iter().position(|(own, _)| own == name);
                let index = char::from(
                    b'a' + at.ok_or_else(|| fault(format!("has no parameter {name}")))? as u8,
                );
                let is_plural = rest[name.len()..].starts_with('|');
                out.extend([if is_plural { PLURAL } else { ARGUMENT }, index]);
                plural = if is_plural { Some(index) } else { plural };
                unused.retain(|own| *own != name);
                rest = &rest[name.len() + 1..];
            }
            ('#', Some(index)) => out.extend([ARGUMENT, index]),
            ('|', Some(_)) => out.push(OTHER),
            ('}', Some(_)) => {
                out.push(PLURAL_END);
                plural = None;
            }
            ('`', _) => {
                in_code = !in_code;
                out.push(if in_code { CODE } else { END });
            }
            ('*', _) if !in_code && rest.starts_with('*') => {
                in_strong = !in_strong;
                out.push(if in_strong { NAME } else { END });
                rest = &rest[1..];
            }
            _ => out.push(next),
        }
    }
    if plural.is_some() || in_code || in_strong {
        return Err(fault("leaves a brace, a backtick or a ** open".into()));
    }
    // A language without plurals may have no use for a count that only chooses a form.
    unused.retain(|name| {
        std::ptr::eq(entry, english) || english.text.contains(&format!("{{{name}}}"))
    });
    unused
        .first()
        .map_or(Ok(out), |name| Err(fault(format!("does not use {name}"))))
}

/// The parameter's name after a `{`; empty if the brace is only a brace.
fn placeholder(text: &str) -> &str {
    let length = text
        .bytes()
        .take_while(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || *byte == b'_')
        .count();
    if text[length..].starts_with(['}', '|']) {
        &text[..length]
    } else {
        ""
    }
}
