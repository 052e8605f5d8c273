//! YAML and JSON as kubectl reads them, with the place of every value.
//!
//! Three parsers fill one kind of [`Tree`], and readers walk it with [`Node`].

#[cfg(any(test, fuzzing))]
pub mod differential;
mod fast;
mod json;
mod libyaml;
mod node;
mod scalar;
mod scan;
pub mod split;
mod tree;
mod yaml;

pub use json::parse_json;
pub use node::Node;
pub use scalar::Value;
pub use tree::Tree;
pub use yaml::{parse_yaml, parse_yaml_plainly};

/// How deep mappings and lists may nest, aliases followed.
pub const MAX_DEPTH: usize = 200;

/// How many times larger a document may become when its aliases are written out.
pub const MAX_EXPANSION: u64 = 100;

/// Why a piece of text could not be parsed, and the byte of it that is to blame.
#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub at: usize,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// The YAML parser's own sentence, which is also kubectl's.
    Yaml(String),
    /// The JSON parser's sentence.
    Json(&'static str),
    TooDeep,
    TooManyAliases,
}

impl SyntaxError {
    fn yaml(at: usize, sentence: impl Into<String>) -> SyntaxError {
        SyntaxError { at, fault: Fault::Yaml(sentence.into()) }
    }
}
