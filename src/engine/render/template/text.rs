//! Strings that remember where each of their parts came from.

use std::ops::{Deref, Range};

/// Where a value or a run of text came from. The caller gives the numbers their meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mark {
    #[default]
    None,
    /// Copied byte for byte from a file, from `start` on.
    Copied { file: u32, start: u32 },
    /// Made by the action or constant at this range of a file.
    Computed { file: u32, start: u32, end: u32 },
    /// One of the values that the template was given.
    Value(u32),
    /// The key of such a value.
    Key(u32),
}

impl Mark {
    pub fn or(self, fallback: Mark) -> Mark {
        if self == Mark::None { fallback } else { self }
    }

    /// The mark for the key under which a value with this mark is written.
    pub fn of_key(self) -> Mark {
        match self {
            Mark::Value(id) => Mark::Key(id),
            other => other,
        }
    }

    /// The mark of what comes this many bytes later in the same run.
    pub fn skip(self, bytes: usize) -> Mark {
        match self {
            Mark::Copied { file, start } => Mark::Copied {
                file,
                start: start + bytes as u32,
            },
            other => other,
        }
    }
}

/// A run lasts until the next one starts.
#[derive(Clone, Copy, Debug)]
struct Run {
    start: u32,
    mark: Mark,
}

/// A string in runs, each with a mark. What comes before the first run has none.
#[derive(Clone, Debug, Default)]
pub struct Text {
    string: String,
    runs: Vec<Run>,
}

impl Text {
    pub fn marked(string: impl Into<String>, mark: Mark) -> Text {
        Text {
            string: string.into(),
            runs: vec![Run { start: 0, mark }],
        }
    }

    pub fn whole(&self) -> TextRef<'_> {
        TextRef {
            text: self,
            start: 0,
            end: self.string.len(),
            fallback: Mark::None,
        }
    }

    /// The bytes that it takes in memory.
    pub fn size(&self) -> usize {
        self.string.len() + self.runs.len() * size_of::<Run>()
    }

    pub fn push_str(&mut self, string: &str) {
        self.push_marked(string, Mark::None);
    }

    pub fn push_marked(&mut self, string: &str, mark: Mark) {
        if string.is_empty() {
            return;
        }
        let start = self.string.len();
        let continued = self
            .runs
            .last()
            .map_or(Mark::None, |run| run.mark.skip(start - run.start as usize));
        if mark != continued {
            self.runs.push(Run {
                start: start as u32,
                mark,
            });
        }
        self.string.push_str(string);
    }

    /// Adds spaces to the last run, so that a value of several lines stays one run when indented.
    pub fn push_padding(&mut self, spaces: &str) {
        self.string.push_str(spaces);
    }

    pub fn push(&mut self, part: TextRef) {
        for (string, mark) in part.runs() {
            self.push_marked(string, mark);
        }
    }
}

impl From<String> for Text {
    fn from(string: String) -> Text {
        Text {
            string,
            runs: Vec::new(),
        }
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}

/// A part of a [`Text`].
#[derive(Clone, Copy)]
pub struct TextRef<'a> {
    text: &'a Text,
    start: usize,
    end: usize,
    /// The mark of the runs that have none of their own.
    fallback: Mark,
}

impl<'a> TextRef<'a> {
    pub fn as_str(self) -> &'a str {
        &self.text.string[self.start..self.end]
    }

    pub fn or_marked(self, mark: Mark) -> TextRef<'a> {
        TextRef {
            fallback: self.fallback.or(mark),
            ..self
        }
    }

    /// Go cuts strings at any byte. Here a cut inside a character moves to its start.
    pub fn slice(self, range: Range<usize>) -> TextRef<'a> {
        let boundary = |offset: usize| {
            let mut at = self.start + offset.min(self.len());
            while !self.text.string.is_char_boundary(at) {
                at -= 1;
            }
            at
        };
        let start = boundary(range.start);
        TextRef {
            start,
            end: boundary(range.end).max(start),
            ..self
        }
    }

    /// What is left once `trim_start` and then `trim_end` have each taken off their end.
    pub fn trimmed(
        self,
        trim_start: impl Fn(&str) -> &str,
        trim_end: impl Fn(&str) -> &str,
    ) -> TextRef<'a> {
        let rest = trim_start(self.as_str());
        let start = self.len() - rest.len();
        self.slice(start..start + trim_end(rest).len())
    }

    pub fn to_text(self) -> Text {
        let mut text = Text::default();
        text.push(self);
        text
    }

    pub fn replace(self, old: &str, new: TextRef) -> Text {
        let mut replaced = Text::default();
        replaced.string.reserve(self.len());
        let mut done = 0;
        for (at, _) in self.as_str().match_indices(old) {
            replaced.push(self.slice(done..at));
            replaced.push(new);
            done = at + old.len();
        }
        replaced.push(self.slice(done..self.len()));
        replaced
    }

    /// One mark for all of it: that of the first value in it, or else that of its start.
    pub fn mark(self) -> Mark {
        let mut marks = self.runs().map(|(_, mark)| mark);
        let first = marks.next().unwrap_or(self.fallback);
        let is_value = |mark: &Mark| matches!(mark, Mark::Value(_));
        if is_value(&first) {
            return first;
        }
        match (marks.find(is_value), first) {
            (Some(value), _) => value,
            (None, Mark::Copied { file, start }) => Mark::Computed {
                file,
                start,
                end: start + self.len() as u32,
            },
            (None, first) => first,
        }
    }

    pub fn runs(self) -> impl Iterator<Item = (&'a str, Mark)> {
        let runs = &self.text.runs;
        let mut next = runs.partition_point(|run| run.start as usize <= self.start);
        let mut at = self.start;
        std::iter::from_fn(move || {
            if at >= self.end {
                return None;
            }
            let mark = match next.checked_sub(1) {
                Some(current) => runs[current].mark.skip(at - runs[current].start as usize),
                None => Mark::None,
            };
            let end = runs
                .get(next)
                .map_or(self.end, |run| self.end.min(run.start as usize));
            let string = &self.text.string[at..end];
            (at, next) = (end, next + 1);
            Some((string, mark.or(self.fallback)))
        })
    }
}

impl Deref for TextRef<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}
