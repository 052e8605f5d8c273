//! What is wrong with the way that an object is written.

use std::hash::{Hash, Hasher};

use super::{Block, Span};

/// Something that the API server refuses an object for. Amounts that do not parse are not here, but
/// in their `WrittenQuantity`.
#[derive(Clone, Debug)]
pub struct FieldError {
    pub span: Span,
    /// The server's own words. For an unknown field, only `unknown field
    /// "spec.containers[0].requests"`.
    pub sentence: String,
    pub cause: Cause,
}

#[derive(Clone, Debug)]
pub enum Cause {
    /// A value of the wrong type. Decoding stops at the first, before any other test.
    WrongType {
        /// Text that would do in its place: `3` for `"3"`, or `"1.10"` for `1.10`.
        correction: Option<String>,
        /// It is, or holds, requests or limits: a list where a mapping belongs, say.
        hides_resources: bool,
    },
    /// A key that strict decoding refuses, at `span`.
    UnknownField(UnknownFieldHint),
    /// Validation, which only an object that decodes gets to.
    Invalid,
}

/// What an unknown key was probably meant as.
#[derive(Clone, Debug)]
pub enum UnknownFieldHint {
    /// It is a near miss for `wanted`.
    Misspelt {
        wanted: &'static str,
        /// No other key is as near, and the mapping does not have this one yet.
        is_certain: bool,
        hides_resources: bool,
    },
    /// It is about resources, and stands in the wrong mapping. Its siblings with the same home
    /// share one field error's `entries`.
    Misplaced {
        /// Where it belongs, for people: `resources.requests`, `containers[].resources`.
        home: &'static str,
        /// Each entry to move: its key, and its value as the body.
        entries: Vec<Block>,
        /// The deepest mapping (or null) that exists on the way to its home; none if it is unclear
        /// which is meant.
        into: Option<Block>,
        /// The keys that are missing between `into` and the home, outermost first.
        under: Vec<&'static str>,
    },
    /// One more of the `entries` of an earlier `Misplaced`.
    Sibling,
    Unrelated,
}

/// A correction is left out, since it repeats a value that podfit may have no other use for.
impl Hash for FieldError {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.sentence, self.hides_resources()).hash(state);
    }
}

impl FieldError {
    /// A value that the totals may rest on went unread, such as `replicas: ${COUNT}`.
    pub fn leaves_uncounted(&self) -> bool {
        match &self.cause {
            Cause::WrongType {
                correction: None, ..
            } => true,
            Cause::UnknownField(UnknownFieldHint::Misspelt {
                wanted: "replicas" | "parallelism" | "template" | "spec",
                ..
            }) => true,
            _ => self.hides_resources(),
        }
    }

    /// Requests or limits were written, and are not counted.
    pub fn hides_resources(&self) -> bool {
        match self.cause {
            Cause::WrongType {
                hides_resources, ..
            } => hides_resources,
            Cause::UnknownField(UnknownFieldHint::Misspelt {
                hides_resources, ..
            }) => hides_resources,
            Cause::UnknownField(UnknownFieldHint::Misplaced { .. } | UnknownFieldHint::Sibling) => {
                true
            }
            Cause::UnknownField(UnknownFieldHint::Unrelated) | Cause::Invalid => false,
        }
    }
}
