//! A fast parser for ordinary block YAML, the kind that kubectl, Helm and Kustomize write.
//!
//! It never reports an error. At anything unusual (anchors, tags, tabs, a flow over several lines,
//! any mistake) it gives up, and libyaml reads the document instead. Whatever it accepts, it reads
//! exactly as libyaml does.

mod flow;
mod scalars;

use super::scan::{Chunk, control, equal, find, from_delete, skip_spaces};
use super::tree::{Kind, Tree, is_never_read};
use super::{MAX_DEPTH, scalar};

/// libyaml looks no further than 1,024 bytes for a key's colon.
const MAX_KEY_LENGTH: usize = 1000;

/// The column of the end of the text: less than that of any value.
const END: isize = -1;

pub(super) fn parse(text: &str) -> Option<Tree<'_>> {
    let tree = Tree::new(text);
    let mut parser = Parser {
        bytes: text.as_bytes(),
        tree,
        at: 0,
        column: 0,
        after_comment: false,
        depth: 0,
    };
    parser.next_line(0)?;
    if parser.column != END {
        parser.block(END)?;
    }
    (parser.column == END).then_some(parser.tree)
}

/// A method that reads a value leaves the parser at the next line that holds something, and returns
/// the value's end.
struct Parser<'t> {
    bytes: &'t [u8],
    tree: Tree<'t>,
    /// The next thing to read, and its column.
    at: usize,
    column: isize,
    /// A comment lies between the last value and `at`, so `at` cannot continue that value.
    after_comment: bool,
    depth: usize,
}

impl Parser<'_> {
    /// Reads the value at `self.at`, inside a mapping or list at the column `parent`.
    fn block(&mut self, parent: isize) -> Option<usize> {
        if self.at_dash() {
            self.list()
        } else if let Some(key) = self.key(self.at) {
            self.map(key)
        } else if parent == END {
            None
        } else {
            self.inline(self.at, parent)
        }
    }

    fn map(&mut self, mut key: (Kind, usize)) -> Option<usize> {
        let column = self.column;
        let cell = self.open(Kind::Map, self.at)?;
        loop {
            let (kind, colon) = key;
            let name = self.bytes.get(self.at..colon)?;
            self.tree.push(kind, self.at, colon);
            let end = if is_never_read(name) {
                self.skip_value(colon + 1, column)?
            } else {
                self.value(colon + 1, column)?
            };
            if self.column != column {
                return self.close(cell, column, end);
            }
            key = self.key(self.at)?;
        }
    }

    /// Reads what follows a key's colon.
    #[inline(always)]
    fn value(&mut self, after_colon: usize, column: isize) -> Option<usize> {
        let at = skip_spaces(self.bytes, after_colon);
        if !self.ends_line(at) {
            return self.inline(at, column);
        }
        self.finish_line(at)?;
        if self.column > column {
            self.block(column)
        } else if self.column == column && self.at_dash() {
            self.list()
        } else {
            self.tree.push(Kind::Plain, after_colon, after_colon);
            Some(after_colon)
        }
    }

    /// Checks a value without building it.
    #[inline(never)]
    fn skip_value(&mut self, after_colon: usize, column: isize) -> Option<usize> {
        let was_building = self.tree.pause();
        let end = self.value(after_colon, column)?;
        self.tree.resume(was_building);
        Some(end)
    }

    fn list(&mut self) -> Option<usize> {
        let column = self.column;
        let cell = self.open(Kind::List, self.at)?;
        loop {
            let dash = self.at;
            let at = skip_spaces(self.bytes, dash + 1);
            if self.ends_line(at) {
                self.finish_line(at)?;
            } else {
                (self.at, self.column) = (at, column + (at - dash) as isize);
            }
            let end = if self.column > column {
                self.block(column)?
            } else {
                self.tree.push(Kind::Plain, dash + 1, dash + 1);
                dash + 1
            };
            if self.column != column || !self.at_dash() {
                return self.close(cell, column, end);
            }
        }
    }

    /// Reads a scalar or a flow.
    #[inline(always)]
    fn inline(&mut self, at: usize, parent: isize) -> Option<usize> {
        let end = match self.byte(at) {
            b'"' | b'\'' => self.quoted(at)?,
            b'{' | b'[' => self.flow(at)?,
            b'|' | b'>' => return self.block_scalar(at, parent),
            _ => return self.plain(at, parent),
        };
        self.finish_line(skip_spaces(self.bytes, end))?;
        Some(end)
    }

    /// If a key starts here, its kind and the position of its colon.
    #[inline(always)]
    fn key(&self, start: usize) -> Option<(Kind, usize)> {
        let (kind, colon) = match self.byte(start) {
            b'"' | b'\'' => (Kind::Quoted, self.simple_quoted_end(start)?),
            _ if self.starts_plain(start) => (Kind::Plain, self.plain_end(start)?),
            _ => return None,
        };
        (self.byte(colon) == b':' && self.is_blank(colon + 1) && self.is_ordinary_key(start, colon))
            .then_some((kind, colon))
    }

    #[inline(always)]
    fn is_ordinary_key(&self, start: usize, colon: usize) -> bool {
        match self.bytes.get(start..colon).unwrap_or_default() {
            [] | [.., b' '] | b"<<" => false,
            [_] | [_, _, _, b'l' | b'L'] => self
                .tree
                .text
                .get(start..colon)
                .is_some_and(|key| !scalar::is_null(key)),
            key => key.len() <= MAX_KEY_LENGTH,
        }
    }

    #[inline(always)]
    fn open(&mut self, kind: Kind, start: usize) -> Option<usize> {
        self.depth += 1;
        (self.depth <= MAX_DEPTH).then(|| self.tree.push(kind, start, start))
    }

    #[inline(always)]
    fn close(&mut self, cell: usize, column: isize, end: usize) -> Option<usize> {
        self.depth -= 1;
        self.tree.close(cell, end);
        (self.column <= column).then_some(end)
    }

    /// Zero past the end. A zero in the text matches nothing that this parser accepts.
    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        self.bytes.get(at).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn is_blank(&self, at: usize) -> bool {
        matches!(self.bytes.get(at), None | Some(b' ' | b'\n' | b'\r'))
    }

    #[inline(always)]
    fn ends_line(&self, at: usize) -> bool {
        matches!(self.bytes.get(at), None | Some(b'\n' | b'\r' | b'#'))
    }

    #[inline(always)]
    fn at_dash(&self) -> bool {
        self.byte(self.at) == b'-' && self.is_blank(self.at + 1)
    }

    /// Passes a comment, if there is one, and the line break; then finds the next line.
    #[inline(always)]
    fn finish_line(&mut self, at: usize) -> Option<()> {
        self.after_comment = self.byte(at) == b'#';
        let end = if self.after_comment {
            self.line_end(at)?
        } else {
            at
        };
        self.next_line(self.after_break(end)?)
    }

    /// From the start of a line, moves to the first line that is neither blank nor a comment.
    #[inline(always)]
    fn next_line(&mut self, mut line: usize) -> Option<()> {
        loop {
            let at = skip_spaces(self.bytes, line);
            (self.at, self.column) = (at, (at - line) as isize);
            line = match self.bytes.get(at) {
                Some(b'\n' | b'\r') => self.after_break(at)?,
                Some(b'#') => {
                    self.after_comment = true;
                    self.after_break(self.line_end(at)?)?
                }
                Some(_) => return (at > line || !self.is_document_marker(at)).then_some(()),
                None => {
                    self.column = END;
                    return Some(());
                }
            };
        }
    }

    fn is_document_marker(&self, line: usize) -> bool {
        matches!(self.bytes.get(line..line + 3), Some(b"---" | b"..."))
    }

    /// The start of the next line, if a line ends here.
    #[inline(always)]
    fn after_break(&self, at: usize) -> Option<usize> {
        match self.bytes.get(at) {
            Some(b'\n') => Some(at + 1),
            Some(b'\r') if self.byte(at + 1) == b'\n' => Some(at + 2),
            Some(_) => None,
            None => Some(at),
        }
    }

    /// The end of a line of free text.
    fn line_end(&self, mut at: usize) -> Option<usize> {
        loop {
            at = self.find_or_special(at, |_| Chunk::default())?;
            if self.byte(at) != b'\t' {
                return Some(at);
            }
            at += 1;
        }
    }

    /// The next byte that `test` matches, control character or end of the text. Gives up at a
    /// character that YAML forbids or takes for a line break.
    #[inline(always)]
    fn find_or_special(&self, mut at: usize, test: impl Fn(Chunk) -> Chunk) -> Option<usize> {
        loop {
            at = find(self.bytes, at, |chunk| {
                test(chunk) | control(chunk) | from_delete(chunk)
            });
            if self.byte(at) < 0x7f {
                return Some(at);
            }
            at += self.ordinary_character(at)?;
        }
    }

    #[cold]
    fn ordinary_character(&self, at: usize) -> Option<usize> {
        match self.tree.text.get(at..)?.chars().next()? {
            '\u{7f}'..='\u{9f}'
            | '\u{2028}'
            | '\u{2029}'
            | '\u{feff}'
            | '\u{fffe}'
            | '\u{ffff}' => None,
            character => Some(character.len_utf8()),
        }
    }

    /// The end of one line of an unquoted scalar: a colon that ends a key, a comment, or a control
    /// character.
    #[inline(always)]
    fn plain_end(&self, mut at: usize) -> Option<usize> {
        loop {
            at = self.find_or_special(at, |chunk| equal(chunk, b':') | equal(chunk, b'#'))?;
            match self.byte(at) {
                b':' if !self.is_blank(at + 1) => at += 1,
                b'#' if self.byte(at.wrapping_sub(1)) != b' ' => at += 1,
                _ => return Some(at),
            }
        }
    }
}
