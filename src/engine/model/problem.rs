//! What went wrong in reading, apart from any one object.

use super::Span;

#[derive(Clone, Debug)]
pub struct Problem {
    pub span: Span,
    pub kind: ProblemKind,
}

#[derive(Clone, Debug)]
pub enum ProblemKind {
    /// The parser's own sentence.
    Syntax(String),
}

impl Problem {
    /// Something that may hold resources went unread, so that totals are "at least".
    pub fn hides_resources(&self) -> bool {
        match self.kind {
            ProblemKind::Syntax(_) => true,
        }
    }
}
