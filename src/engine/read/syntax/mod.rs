//! YAML and JSON as kubectl reads them, with the place of every value.
//!
//! Three parsers fill one kind of [`Tree`], and readers walk it with [`Node`].

#[cfg(any(fuzzing, all(test, not(target_arch = "wasm32"))))]
pub mod differential;
mod excerpt;
mod fast;
mod json;
mod libyaml;
mod node;
mod quote;
pub mod record;
mod scalar;
mod scan;
pub mod split;
mod tree;
mod yaml;

pub use excerpt::Excerpt;
pub use json::parse_json;
pub use node::{Node, PathStep};
pub use quote::yaml_string;
pub use scalar::{Value, resolve as resolve_plain};
pub use scan::count_line_breaks;
pub use tree::Tree;
pub use yaml::{parse_yaml, parse_yaml_in_full};

use crate::engine::model::Limit;

const MAX_DEPTH: usize = Limit::Depth.max();
const MAX_EXPANSION: u64 = Limit::Aliases.max() as u64;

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
    /// The text ran out before the value did.
    pub fn is_at_end(&self, text: &str) -> bool {
        text.get(self.at..)
            .is_none_or(|rest| rest.trim_ascii_start().is_empty())
    }

    fn yaml(at: usize, sentence: impl Into<String>) -> SyntaxError {
        SyntaxError {
            at,
            fault: Fault::Yaml(sentence.into()),
        }
    }
}
