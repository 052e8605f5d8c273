//! Strict JSON. YAML parsers refuse some of it (streams, surrogate pairs) and are slow on the rest.

use super::record::Syntax;
use super::scan::{control, equal, find, skip_spaces};
use super::tree::{Kind, Layout, Tree, is_never_read};
use super::{Excerpt, Fault, MAX_DEPTH, SyntaxError};

/// Parses the value at the start of the text, and says where it ends. What follows it is left
/// alone.
pub fn parse_json(excerpt: Excerpt<'_>) -> Result<(Tree<'_>, usize), SyntaxError> {
    let text = excerpt.as_str();
    let mut parser = Parser {
        bytes: text.as_bytes(),
        tree: Tree::new(text),
    };
    let end = parser
        .value(skip_space(text.as_bytes(), 0), 0)
        .map_err(|stop| stop.into_error(text))?;
    let value = excerpt.slice(0..end);
    Ok((parser.tree.placed(value, Syntax::Json), end))
}

impl SyntaxError {
    /// Neither a comma nor the end of its list follows the item that ends at `end`.
    pub fn after_json_item(text: &str, end: usize) -> SyntaxError {
        Stop {
            at: skip_space(text.as_bytes(), end) as u32,
            expected: Expected::MoreOfList,
        }
        .into_error(text)
    }
}

/// A [`SyntaxError`] small enough to return in registers.
#[derive(Clone, Copy)]
struct Stop {
    at: u32,
    expected: Expected,
}

#[derive(Clone, Copy)]
enum Expected {
    Value,
    Key,
    Colon,
    MoreOfMap,
    MoreOfList,
    Quote,
    Escape,
    Shallower,
}

fn stop<T>(at: usize, expected: Expected) -> Result<T, Stop> {
    Err(Stop {
        at: at as u32,
        expected,
    })
}

impl Stop {
    fn into_error(self, text: &str) -> SyntaxError {
        let at = self.at as usize;
        let fault = match self.expected {
            Expected::Shallower => Fault::TooDeep,
            _ if at >= text.len() => Fault::Json("unexpected end of JSON input"),
            Expected::Value => Fault::Json("invalid character looking for beginning of value"),
            Expected::Key => {
                Fault::Json("invalid character looking for beginning of object key string")
            }
            Expected::Colon => Fault::Json("invalid character after object key"),
            Expected::MoreOfMap => Fault::Json("invalid character after object key:value pair"),
            Expected::MoreOfList => Fault::Json("invalid character after array element"),
            Expected::Quote => Fault::Json("invalid character in string literal"),
            Expected::Escape => Fault::Json("invalid character in string escape code"),
        };
        SyntaxError {
            at: if at < text.len() {
                at
            } else {
                text.trim_ascii_end().len()
            },
            fault,
        }
    }
}

/// Each method takes the position of its first byte and returns the position after its last.
struct Parser<'t> {
    bytes: &'t [u8],
    tree: Tree<'t>,
}

impl Parser<'_> {
    #[inline]
    fn value(&mut self, at: usize, depth: usize) -> Result<usize, Stop> {
        match self.bytes.get(at) {
            Some(b'"') => self.string(at),
            Some(b'{' | b'[') if depth >= MAX_DEPTH => stop(at, Expected::Shallower),
            Some(b'{') => self.map(at, depth + 1),
            Some(b'[') => self.list(at, depth + 1),
            _ => self.literal(at),
        }
    }

    fn map(&mut self, start: usize, depth: usize) -> Result<usize, Stop> {
        let cell = self.tree.push(Kind::Map, start, start);
        let mut at = skip_space(self.bytes, start + 1);
        let mut more = self.bytes.get(at) != Some(&b'}');
        while more {
            if self.bytes.get(at) != Some(&b'"') {
                return stop(at, Expected::Key);
            }
            let key_end = self.string(at)?;
            let paused = is_never_read(self.bytes.get(at..key_end).unwrap_or_default())
                .then(|| self.tree.pause());
            at = skip_space(self.bytes, key_end);
            if self.bytes.get(at) != Some(&b':') {
                return stop(at, Expected::Colon);
            }
            at = self.value(skip_space(self.bytes, at + 1), depth)?;
            if let Some(was_building) = paused {
                self.tree.resume(was_building);
            }
            (at, more) = self.separator(at, b'}', Expected::MoreOfMap)?;
        }
        self.tree.close(cell, at + 1);
        Ok(at + 1)
    }

    fn list(&mut self, start: usize, depth: usize) -> Result<usize, Stop> {
        let cell = self.tree.push(Kind::List, start, start);
        let mut at = skip_space(self.bytes, start + 1);
        let mut more = self.bytes.get(at) != Some(&b']');
        while more {
            at = self.value(at, depth)?;
            (at, more) = self.separator(at, b']', Expected::MoreOfList)?;
        }
        self.tree.close(cell, at + 1);
        Ok(at + 1)
    }

    /// Finds the next member after a comma, or else the closing bracket.
    #[inline(always)]
    fn separator(&self, at: usize, closer: u8, expected: Expected) -> Result<(usize, bool), Stop> {
        let at = skip_space(self.bytes, at);
        match self.bytes.get(at) {
            Some(b',') => Ok((skip_space(self.bytes, at + 1), true)),
            Some(&byte) if byte == closer => Ok((at, false)),
            _ => stop(at, expected),
        }
    }

    #[inline(always)]
    fn string(&mut self, start: usize) -> Result<usize, Stop> {
        let at = skip_string_text(self.bytes, start + 1);
        if self.bytes.get(at) != Some(&b'"') {
            return self.escaped_string(start, at);
        }
        self.tree.push(Kind::Quoted, start, at + 1);
        Ok(at + 1)
    }

    fn escaped_string(&mut self, start: usize, mut at: usize) -> Result<usize, Stop> {
        loop {
            at += match self.bytes.get(at..).unwrap_or_default() {
                [b'"', ..] => break,
                [
                    b'\\',
                    b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't',
                    ..,
                ] => 2,
                [b'\\', b'u', a, b, c, d, ..]
                    if [a, b, c, d].into_iter().all(u8::is_ascii_hexdigit) =>
                {
                    6
                }
                [b'\\', ..] => return stop(at, Expected::Escape),
                _ => return stop(at, Expected::Quote),
            };
            at = skip_string_text(self.bytes, at);
        }
        self.tree
            .push_undecoded(Kind::Decoded, start, at + 1, Layout::Json);
        Ok(at + 1)
    }

    fn literal(&mut self, start: usize) -> Result<usize, Stop> {
        let rest = self.bytes.get(start..).unwrap_or_default();
        let length = match rest {
            [b't', b'r', b'u', b'e', ..] | [b'n', b'u', b'l', b'l', ..] => 4,
            [b'f', b'a', b'l', b's', b'e', ..] => 5,
            _ => number_length(rest).map_or(stop(start, Expected::Value), Ok)?,
        };
        self.tree.push(Kind::Plain, start, start + length);
        Ok(start + length)
    }
}

fn number_length(bytes: &[u8]) -> Option<usize> {
    let digits_end = |from: usize| {
        let count = bytes
            .get(from..)?
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        (count > 0).then_some(from + count)
    };
    let mut at = usize::from(bytes.first() == Some(&b'-'));
    at = if bytes.get(at) == Some(&b'0') {
        at + 1
    } else {
        digits_end(at)?
    };
    if bytes.get(at) == Some(&b'.') {
        at = digits_end(at + 1)?;
    }
    if matches!(bytes.get(at), Some(b'e' | b'E')) {
        at = digits_end(at + 1 + usize::from(matches!(bytes.get(at + 1), Some(b'+' | b'-'))))?;
    }
    Some(at)
}

#[inline(always)]
pub(super) fn skip_space(bytes: &[u8], mut at: usize) -> usize {
    loop {
        match bytes.get(at) {
            Some(b' ' | b'\t' | b'\r') => at += 1,
            Some(b'\n') => at = skip_spaces(bytes, at + 1),
            _ => return at,
        }
    }
}

/// Moves to the next quote, backslash or control character.
#[inline(always)]
fn skip_string_text(bytes: &[u8], at: usize) -> usize {
    find(bytes, at, |chunk| {
        equal(chunk, b'"') | equal(chunk, b'\\') | control(chunk)
    })
}

/// The value of a valid string, given with its quotes. Half a surrogate pair becomes U+FFFD, as in
/// Go.
pub(super) fn unescape(written: &str) -> String {
    let mut chars = written
        .get(1..written.len().saturating_sub(1))
        .unwrap_or_default()
        .chars();
    let mut units = Vec::with_capacity(written.len());
    while let Some(next) = chars.next() {
        if next != '\\' {
            units.extend_from_slice(next.encode_utf16(&mut [0; 2]));
            continue;
        }
        units.push(match chars.next() {
            Some('b') => 8,
            Some('t') => 9,
            Some('n') => 10,
            Some('f') => 12,
            Some('r') => 13,
            Some('u') => chars.by_ref().take(4).fold(0, |unit, digit| {
                unit << 4 | digit.to_digit(16).unwrap_or(0) as u16
            }),
            other => other.unwrap_or('\\') as u16,
        });
    }
    String::from_utf16_lossy(&units)
}
