//! What stands between the input and its being read.

mod duplicate_key;
mod duplicate_object;
mod input_limit;
mod no_input;
pub mod not_counted;
mod render_failed;
mod syntax;
mod unknown_rule;

use super::Rule;
use super::pasted::{unknown_kind, unrendered_template};

pub const RULES: &[Rule] = &[
    syntax::RULE,
    no_input::RULE,
    unrendered_template::RULE,
    render_failed::RULE,
    input_limit::RULE,
    duplicate_key::RULE,
    duplicate_object::RULE,
    unknown_kind::RULE,
    not_counted::RULE,
    unknown_rule::RULE,
];
