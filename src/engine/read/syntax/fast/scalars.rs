//! The fast parser's scalars. It finds where they end; folding and escapes wait until a reader asks
//! for the value.

use super::Parser;
use crate::engine::read::syntax::scan::{equal, skip_spaces};
use crate::engine::read::syntax::tree::{Kind, Layout};

/// The bytes that may start an unquoted scalar, whatever follows them.
const STARTS_PLAIN: [bool; 256] = {
    let mut table = [true; 256];
    let indicators = b"-?:,[]{}#&*!|>'\"%@`\0\t\n\r ";
    let mut index = 0;
    while index < indicators.len() {
        table[indicators[index] as usize] = false;
        index += 1;
    }
    table
};

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn starts_plain(&self, at: usize) -> bool {
        let first = self.byte(at);
        STARTS_PLAIN[usize::from(first)]
            || (matches!(first, b'-' | b':') && self.byte(at + 1) > b' ')
    }

    #[inline(always)]
    pub(super) fn plain(&mut self, start: usize, parent: isize) -> Option<usize> {
        if !self.starts_plain(start) {
            return None;
        }
        let mut end = self.plain_line(start)?;
        if self.column <= parent {
            self.tree.push(Kind::Plain, start, end);
            return Some(end);
        }
        while self.column > parent && !self.after_comment {
            end = self.plain_line(self.at)?;
        }
        self.tree.push_undecoded(
            Kind::DecodedPlain,
            start,
            end,
            Layout::Yaml { indent: 0, end },
        );
        Some(end)
    }

    #[inline(always)]
    fn plain_line(&mut self, start: usize) -> Option<usize> {
        let stop = self.plain_end(start)?;
        self.finish_line(stop)?;
        Some(self.trim_spaces(stop))
    }

    #[inline(always)]
    pub(super) fn trim_spaces(&self, mut end: usize) -> usize {
        while self.byte(end.wrapping_sub(1)) == b' ' {
            end -= 1;
        }
        end
    }

    /// The end of a quoted scalar, if it is on one line and has no escapes.
    #[inline(always)]
    pub(super) fn simple_quoted_end(&self, start: usize) -> Option<usize> {
        let quote = self.byte(start);
        let at =
            self.find_or_special(start + 1, |chunk| equal(chunk, quote) | equal(chunk, b'\\'))?;
        (self.byte(at) == quote && self.byte(at + 1) != quote).then_some(at + 1)
    }

    pub(super) fn quoted(&mut self, start: usize) -> Option<usize> {
        let quote = self.byte(start);
        let mut verbatim = true;
        let mut at = start + 1;
        loop {
            at = self.find_or_special(at, |chunk| equal(chunk, quote) | equal(chunk, b'\\'))?;
            at = match self.bytes.get(at)? {
                b'\'' if self.byte(at + 1) == b'\'' => at + 2,
                b'\'' | b'"' => break,
                b'\\' if quote == b'"' => self.after_escape(at + 1)?,
                b'\\' | b'\t' => {
                    at += 1;
                    continue;
                }
                _ => self
                    .after_break(at)
                    .filter(|line| !self.is_document_marker(*line))?,
            };
            verbatim = false;
        }
        let end = at + 1;
        if verbatim {
            self.tree.push(Kind::Quoted, start, end);
        } else {
            self.tree
                .push_undecoded(Kind::Decoded, start, end, Layout::Yaml { indent: 0, end });
        }
        Some(end)
    }

    fn after_escape(&self, at: usize) -> Option<usize> {
        let digits = match self.byte(at) {
            b'\n' | b'\r' => return Some(at),
            b'x' => 2,
            b'u' => 4,
            b'U' => 8,
            letter => return b"0abtnvfre \"/\\N_LP".contains(&letter).then_some(at + 1),
        };
        let end = at + 1 + digits;
        let code = self
            .bytes
            .get(at + 1..end)?
            .iter()
            .try_fold(0, |code, digit| {
                char::from(*digit)
                    .to_digit(16)
                    .map(|digit| code << 4 | digit)
            });
        char::from_u32(code?).map(|_| end)
    }

    /// Reads a `|` or `>` scalar.
    pub(super) fn block_scalar(&mut self, start: usize, parent: isize) -> Option<usize> {
        let parent = usize::try_from(parent).ok()?;
        let (header, stated) = match self.bytes.get(start + 1..)? {
            [b'+' | b'-', digit @ b'1'..=b'9', ..] | [digit @ b'1'..=b'9', b'+' | b'-', ..] => {
                (3, Some(digit - b'0'))
            }
            [digit @ b'1'..=b'9', ..] => (2, Some(digit - b'0')),
            [b'+' | b'-', ..] => (2, None),
            _ => (1, None),
        };
        let mut line = self.after_break(skip_spaces(self.bytes, start + header))?;
        let indent = match stated {
            Some(digit) => parent + usize::from(digit),
            None => self.first_indent(line)?.max(parent + 1),
        };
        while line < self.bytes.len() {
            let at = skip_spaces(self.bytes, line);
            if at - line < indent && !self.is_blank(at) {
                break;
            }
            line = self.after_break(self.line_end(at)?)?;
        }
        let end = start + self.bytes.get(start..line)?.trim_ascii_end().len();
        self.tree.push_undecoded(
            Kind::Decoded,
            start,
            end,
            Layout::Yaml {
                indent: parent,
                end: line,
            },
        );
        self.next_line(line)?;
        Some(end)
    }

    /// The deepest indentation up to the first line of text, which sets that of a block scalar.
    fn first_indent(&self, mut line: usize) -> Option<usize> {
        let mut deepest = 0;
        loop {
            let at = skip_spaces(self.bytes, line);
            deepest = deepest.max(at - line);
            match self.byte(at) {
                b'\n' | b'\r' => line = self.after_break(at)?,
                b'\t' => return None,
                _ => return Some(deepest),
            }
        }
    }
}
