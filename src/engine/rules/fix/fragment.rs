//! A range of a source's text, and the layout around it.

use std::ops::Range;

use crate::engine::source::Source;

/// How far to look for the start of a line. Past it the text is one long line, in flow style.
const MAX_LINE_LENGTH: usize = 4096;

#[derive(Clone)]
pub struct Fragment<'a> {
    pub file: &'a str,
    /// The whole source.
    pub text: &'a str,
    pub bytes: Range<usize>,
}

impl<'a> Fragment<'a> {
    pub fn of(source: &'a Source, bytes: Range<usize>) -> Option<Fragment<'a>> {
        source.text.get(bytes.clone())?;
        Some(Fragment {
            file: &source.name,
            text: source.text.as_str(),
            bytes,
        })
    }

    /// For a value: its key, if that stands on the same line.
    pub fn key_on_line(&self) -> Option<Fragment<'a>> {
        let before = self.before();
        let through_key = before.trim_end().strip_suffix(':')?;
        let key = through_key
            .rsplit(['{', ','])
            .next()?
            .trim_start_matches([' ', '-', '\u{feff}']);
        let end = self.bytes.start - before.len() + through_key.len();
        Some(Fragment {
            bytes: end - key.len()..end,
            ..*self
        })
    }

    /// For a key: whether `value` is its value.
    pub fn is_key_of(&self, value: &Fragment) -> bool {
        let between = self
            .text
            .get(self.bytes.end..value.bytes.start)
            .unwrap_or_default();
        let uncommented = between.lines().filter_map(|line| line.split('#').next());
        self.file == value.file && uncommented.flat_map(str::split_whitespace).eq([":"])
    }

    pub fn written(&self) -> &'a str {
        &self.text[self.bytes.clone()]
    }

    /// What stands before it on its line.
    pub fn before(&self) -> &'a str {
        let mut start = self.bytes.start;
        let earlier = self.text[..start].char_indices().rev();
        for (at, character) in earlier.take(MAX_LINE_LENGTH) {
            if character == '\n' {
                break;
            }
            start = at;
        }
        &self.text[start..self.bytes.start]
    }

    pub fn column(&self) -> usize {
        self.before().trim_start_matches('\u{feff}').chars().count()
    }

    /// The end of its last line, before the line break. A block scalar holds its own last break.
    pub fn line_end(&self) -> usize {
        let end = self.bytes.start + self.written().trim_end().len();
        match self.text[end..].find(['\r', '\n']) {
            Some(distance) => end + distance,
            None => self.text.len(),
        }
    }

    pub fn next_line(&self) -> usize {
        let end = self.line_end();
        match self.text[end..].find('\n') {
            Some(distance) => end + distance + 1,
            None => self.text.len(),
        }
    }

    /// What the source starts a new line at `column` with.
    pub fn line_break(&self, column: usize) -> String {
        let first_line = self.text.split('\n').next().unwrap_or_default();
        let newline = if first_line.ends_with('\r') {
            "\r\n"
        } else {
            "\n"
        };
        newline.to_owned() + &indented("", column)
    }

    /// For a key: it follows a `{` or a `,`, as no key of a block mapping does.
    pub fn is_in_flow(&self) -> bool {
        let previous = self.text[..self.bytes.start].trim_end();
        if previous.ends_with('{') {
            return true;
        }
        let backwards = previous.bytes().rev().take(MAX_LINE_LENGTH);
        let mut last_line = backwards.take_while(|byte| *byte != b'\n');
        let ends_in_comment = last_line.any(|byte| byte == b'#');
        previous.ends_with(',') && (!ends_in_comment || self.written().starts_with('"'))
    }

    /// For an entry: its lines moved to column 0, with the comment that ends the last.
    pub fn unindented_lines(&self) -> Vec<&'a str> {
        let end = if self.is_in_flow() {
            self.bytes.end
        } else {
            self.line_end()
        };
        let margin = indented("", self.column());
        let mut lines: Vec<&str> = self.text[self.bytes.start..end].lines().collect();
        for line in lines.iter_mut().skip(1) {
            *line = line.strip_prefix(&margin).unwrap_or(line.trim_start());
        }
        lines
    }

    /// For an entry: the bytes that go when it is removed, with its comma or its line.
    pub fn removal(&self) -> Option<Range<usize>> {
        let Range { start, end } = self.bytes;
        let after = self.text[end..].trim_start();
        if let Some(rest) = after.strip_prefix(',') {
            return Some(start..self.text.len() - rest.trim_start().len());
        }
        let before = self.before();
        if before.trim_end().ends_with('{') {
            return Some(start..end);
        }
        if after.starts_with('}') {
            let kept = self.text[..start].trim_end().strip_suffix(',')?;
            return Some(kept.len()..end);
        }
        if before.trim_end().is_empty() {
            return Some(start - before.len()..self.next_line());
        }
        // It is the first key of a list's item, so the next key moves up beside the dash.
        let next = &self.text[self.next_line()..];
        let indent = next.len() - next.trim_start_matches(' ').len();
        if indent != self.column() {
            return None;
        }
        Some(start..self.next_line() + indent)
    }
}

pub fn indented(line: &str, columns: usize) -> String {
    " ".repeat(columns) + line
}
