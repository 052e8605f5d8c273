//! A finished message, in pieces that each front draws in its own way.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::marks::{CODE, END, NAME};

/// Text from the input is cut to this many characters, so that no sentence is as long as a file.
const MAX_QUOTATION_LENGTH: usize = 1000;

/// It prints, and goes into JSON, as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Phrase(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    /// A name from the input, or other text that stands out.
    Name,
    Code,
}

impl Phrase {
    /// Text that is not a message, such as a name alone. Characters that would command a terminal
    /// are replaced.
    pub fn styled(style: Style, text: &str) -> Phrase {
        let mut phrase = Phrase::default();
        phrase.push(style, text);
        phrase
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Style, &str)> {
        let mut open = Vec::new();
        let runs = self.0.split_inclusive([NAME, CODE, END]).map(move |run| {
            let style = open.last().copied().unwrap_or(Style::Plain);
            match run.chars().next_back() {
                Some(NAME) => open.push(Style::Name),
                Some(CODE) => open.push(Style::Code),
                Some(END) => drop(open.pop()),
                _ => return (style, run),
            }
            (style, &run[..run.len() - 1])
        });
        runs.filter(|(_, text)| !text.is_empty())
    }

    /// Its paragraphs. No style runs across a line break.
    pub fn lines(&self) -> impl Iterator<Item = Phrase> {
        self.0.lines().map(|line| Phrase(line.to_owned()))
    }

    pub(super) fn with_capacity(bytes: usize) -> Phrase {
        Phrase(String::with_capacity(bytes))
    }

    pub(super) fn push(&mut self, style: Style, text: &str) {
        let mark = match style {
            Style::Plain => None,
            Style::Name => Some(NAME),
            Style::Code => Some(CODE),
        };
        let harmless = |c: char| match c {
            '\t' | '\n' | '\r' => ' ',
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
            _ if c.is_control() => char::REPLACEMENT_CHARACTER,
            _ => c,
        };
        let mut characters = text.chars();
        self.0.extend(mark);
        self.0
            .extend(characters.by_ref().take(MAX_QUOTATION_LENGTH).map(harmless));
        self.0.extend(characters.next().map(|_| '…'));
        self.0.extend(mark.map(|_| END));
    }

    pub(super) fn push_marked(&mut self, text: &str) {
        self.0.push_str(text);
    }

    pub(super) fn append(&mut self, other: &Phrase) {
        self.0.push_str(&other.0);
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0
            .split([NAME, CODE, END])
            .try_for_each(|run| out.write_str(run))
    }
}

impl Serialize for Phrase {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_str(&self.to_string())
        } else {
            serializer.serialize_str(&self.0)
        }
    }
}
