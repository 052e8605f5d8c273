//! Lines of a paste, and what each looks like.

use std::ops::Range;

const PROGRAMS: [&str; 8] = [
    "kubectl",
    "k",
    "oc",
    "helm",
    "kustomize",
    "docker",
    "cat",
    "sudo",
];

/// A line that is not blank.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line<'a> {
    /// Where it starts, before its indentation.
    pub start: usize,
    /// Counts the blank lines too.
    pub number: usize,
    pub indent: usize,
    /// Without the space around it.
    pub text: &'a str,
}

/// The lines of `range` that are not blank.
pub fn lines(text: &str, range: Range<usize>) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut next = range.start;
    text.get(range)
        .unwrap_or_default()
        .split_inclusive('\n')
        .enumerate()
        .filter_map(move |(number, whole)| {
            let (start, unindented) = (next, whole.trim_ascii_start());
            next += whole.len();
            let line = Line {
                start,
                number,
                indent: whole.len() - unindented.len(),
                text: unindented.trim_ascii_end(),
            };
            (!line.text.is_empty()).then_some(line)
        })
}

impl<'a> Line<'a> {
    /// Where its text stands.
    pub fn range(self) -> Range<usize> {
        self.start + self.indent..self.start + self.indent + self.text.len()
    }

    /// Where `part`, a slice of its text, stands.
    pub fn range_of(self, part: &str) -> Range<usize> {
        let offset = part
            .as_ptr()
            .addr()
            .saturating_sub(self.text.as_ptr().addr())
            .min(self.text.len());
        let start = self.range().start + offset;
        start..start + part.len()
    }

    pub fn is_comment(self) -> bool {
        self.text.starts_with('#')
    }

    pub fn is_item(self) -> bool {
        self.text == "-" || self.text.starts_with("- ")
    }

    /// Its text after any dashes of a YAML list.
    pub fn content(self) -> &'a str {
        let mut rest = self.text;
        while let Some(inner) = rest.strip_prefix("- ") {
            rest = inner.trim_ascii_start();
        }
        rest
    }

    /// The column of its content.
    pub fn column(self) -> usize {
        self.indent + self.text.len() - self.content().len()
    }

    /// What stands either side of its first colon, if that ends a word.
    pub fn field(self) -> Option<(&'a str, &'a str)> {
        let content = self.content();
        let is_colon = |at: &usize| {
            content
                .as_bytes()
                .get(at + 1)
                .is_none_or(u8::is_ascii_whitespace)
        };
        let colon = content
            .match_indices(':')
            .map(|(at, _)| at)
            .find(is_colon)?;
        Some((&content[..colon], content[colon + 1..].trim_ascii_start()))
    }

    /// The same, if the first part is a single word, as the keys of a manifest are.
    pub fn entry(self) -> Option<(&'a str, &'a str)> {
        self.field()
            .map(|(key, value)| (key.trim_ascii_end(), value))
            .filter(|(key, _)| !key.contains(' '))
    }

    /// It is a key whose value follows on the next lines.
    pub fn opens_block(self) -> bool {
        self.text == "-"
            || self
                .entry()
                .is_some_and(|(_, value)| value.is_empty() || value.starts_with(['#', '&']))
    }

    /// It ends with the `|` or `>` of a block of text.
    pub fn opens_text(self) -> bool {
        let value = self.field().map_or(self.content(), |(_, value)| value);
        value.starts_with(['|', '>'])
            && value
                .split(' ')
                .next()
                .is_some_and(|header| header.len() <= 3)
    }

    pub fn is_fence(self) -> bool {
        self.text.starts_with("```") || self.text.starts_with("~~~")
    }

    /// A shell's prompt, or a command without one.
    pub fn is_command(self) -> bool {
        let mut words = self.text.split_ascii_whitespace();
        let first = words.next().unwrap_or_default();
        let is_prompt =
            |word: &str| word.ends_with(['$', '%', '❯', '➜', 'λ']) || word.ends_with("]#");
        match first {
            "#" => words
                .next()
                .is_some_and(|word| ["kubectl", "oc", "helm"].contains(&word)),
            "-" => false,
            _ if first.ends_with(':') || first.starts_with(['#', '"', '{']) => false,
            _ => {
                PROGRAMS.contains(&first)
                    || first == "PS"
                    || is_prompt(first)
                    || (first.contains('@')
                        && (first.ends_with('#') || words.take(2).any(is_prompt)))
            }
        }
    }
}
