//! What went wrong in reading, apart from any one object.

use super::{Block, Reference, Span, Spanned};

#[derive(Clone, Debug)]
pub struct ReadError {
    pub span: Span,
    pub kind: ReadErrorKind,
}

#[derive(Clone, Debug)]
pub enum ReadErrorKind {
    /// The parser's own sentence.
    Syntax(String),
    /// More than a comment follows `---`.
    BadSeparator,
    /// It parses, but is no object and no other form that podfit reads.
    NoObject,
    /// It has an object's other keys, but no `kind`.
    NoKind,
    /// Objects follow one another with no `---`. These are the starts of all but the first.
    Joined(Vec<Span>),
    /// This many further documents are not read, past those that are listed one by one.
    More(u64),
    /// The input as a whole gives nothing to work on.
    NoInput,
    /// The source is not text.
    Binary,
    Limit(Limit),
    /// The key at the span replaces the one at `lost`, with all that it held.
    DuplicateKey {
        key: String,
        lost: Block,
    },
    /// Indentation holds tabs. These replacements mend it.
    Tabs(Vec<Spanned<String>>),
    /// Likewise for curly quotes.
    CurlyQuotes(Vec<Spanned<String>>),
    /// The first `{{ }}` of a template.
    Template,
    /// A Compose variable with no default, by name.
    Variable(String),
    /// What Compose would not take for a size, or for a number.
    ComposeValue {
        text: String,
        is_size: bool,
    },
    /// Compose's sentence for two spellings of one amount that differ.
    ComposeConflict(String),
    /// Compose's sentence for an `extends` that leads nowhere, or in a circle.
    ComposeExtends(String),

    /// A Rollout takes its pods from a workload that is not in the input.
    MissingTemplate {
        name: String,
        source: Reference,
    },
}

/// A bound on input, which keeps time and memory in step with its size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    /// Bytes in all sources together.
    Size,
    /// Levels of mappings and lists, aliases followed.
    Depth,
    /// How many times larger a document becomes when its aliases are written out.
    Aliases,
}

impl Limit {
    pub const fn max(self) -> usize {
        match self {
            Limit::Size => 200_000_000,
            Limit::Depth => 200,
            Limit::Aliases => 100,
        }
    }
}

impl ReadError {
    /// Something that may hold resources went unread, so that totals are "at least".
    pub fn hides_resources(&self) -> bool {
        !matches!(self.kind, ReadErrorKind::DuplicateKey { .. })
    }
}
