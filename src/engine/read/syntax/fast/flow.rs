//! The fast parser's `{a: b}` and `[a, b]`, on one line.

use super::Parser;
use crate::engine::read::syntax::scan::skip_spaces;
use crate::engine::read::syntax::tree::{Kind, is_never_read};

impl Parser<'_> {
    pub(super) fn flow(&mut self, start: usize) -> Option<usize> {
        let (kind, closer) = if self.byte(start) == b'{' {
            (Kind::Map, b'}')
        } else {
            (Kind::List, b']')
        };
        let cell = self.open(kind, start)?;
        let mut at = skip_spaces(self.bytes, start + 1);
        while self.byte(at) != closer {
            if kind == Kind::Map {
                at = self.flow_key(at)?;
            }
            at = skip_spaces(self.bytes, self.flow_value(at)?);
            match self.byte(at) {
                b',' => at = skip_spaces(self.bytes, at + 1),
                byte if byte == closer => {}
                _ => return None,
            }
        }
        self.close(cell, self.column, at + 1)
    }

    /// Reads a key and its colon, and returns the start of the value.
    fn flow_key(&mut self, start: usize) -> Option<usize> {
        let (kind, colon) = match self.byte(start) {
            b'"' | b'\'' => (Kind::Quoted, self.simple_quoted_end(start)?),
            _ => (Kind::Plain, self.flow_plain_end(start)?),
        };
        let is_key = self.byte(colon) == b':' && self.is_ordinary_key(start, colon);
        self.tree.push(kind, start, colon);
        (is_key && !is_never_read(self.bytes.get(start..colon)?))
            .then(|| skip_spaces(self.bytes, colon + 1))
    }

    fn flow_value(&mut self, start: usize) -> Option<usize> {
        match self.byte(start) {
            b'{' | b'[' => self.flow(start),
            b'"' | b'\'' => self.quoted(start),
            _ => {
                let end = self.trim_spaces(self.flow_plain_end(start)?);
                self.tree.push(Kind::Plain, start, end);
                Some(end)
            }
        }
    }

    fn flow_plain_end(&self, start: usize) -> Option<usize> {
        let mut at = (self.starts_plain(start) && self.byte(start) != b':').then_some(start)?;
        loop {
            match self.byte(at) {
                b',' | b']' | b'}' => return Some(at),
                b':' if self.byte(at + 1) == b' ' => return Some(at),
                b':' if !self.byte(at + 1).is_ascii_alphanumeric() && self.byte(at + 1) != b'/' => {
                    return None;
                }
                b'[' | b'{' | b'#' | b'?' | ..b' ' | 0x7f.. => return None,
                _ => at += 1,
            }
        }
    }
}
