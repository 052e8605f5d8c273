//! What stands between the input and its being read.

mod duplicate_key;
mod input_limit;
mod syntax;

use super::Rule;

pub const RULES: &[Rule] = &[syntax::RULE, input_limit::RULE, duplicate_key::RULE];
