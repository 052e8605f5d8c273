//! Why a template gave no output.

use super::text::Mark;

pub type Result<T> = std::result::Result<T, Error>;

/// It is boxed to keep the evaluator's stack frames small.
#[derive(Clone, Debug)]
pub struct Error(Box<(Fault, Mark)>);

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// Go cannot parse the template either. The sentence is in Go's words.
    Syntax(String),
    /// Go would stop here too. The sentence is in Go's words.
    Execution(String),
    /// The chart's own message, from `fail` or `required`.
    Refused(String),
    /// Helm has this function or feature, and podfit does not.
    Unsupported(String),
    Limit(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    /// Actions, calls, loop rounds and values visited.
    Steps,
    /// Bytes of all the strings, lists and maps made, even those that are dropped again.
    Bytes,
    /// Blocks, parentheses, includes and levels of a value, one inside the other.
    Depth,
}

impl Limit {
    pub const fn max(self) -> usize {
        match self {
            Limit::Steps => 10_000_000,
            Limit::Bytes => 256 << 20,
            Limit::Depth => 400,
        }
    }
}

impl Error {
    pub fn execution(sentence: impl Into<String>) -> Error {
        Fault::Execution(sentence.into()).into()
    }

    pub fn unsupported(feature: impl Into<String>) -> Error {
        Fault::Unsupported(feature.into()).into()
    }

    /// Says where it happened, unless that is known already.
    pub fn at(mut self, mark: Mark) -> Error {
        self.0.1 = self.0.1.or(mark);
        self
    }

    pub fn fault(&self) -> &Fault {
        &self.0.0
    }

    pub fn mark(&self) -> Mark {
        self.0.1
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        Error(Box::new((fault, Mark::None)))
    }
}
