//! Amounts that are written wrongly.

mod cpu_no_suffix;
mod cpu_wrong_suffix;
mod memory_decimal_suffix;
mod memory_fractional;
mod memory_millibytes;
mod memory_no_suffix;
mod mistakes;
mod quantity_invalid;

pub use mistakes::is_serious_mistake;

use super::Rule;

pub const RULES: &[Rule] = &[
    quantity_invalid::RULE,
    memory_millibytes::RULE,
    memory_no_suffix::RULE,
    cpu_wrong_suffix::RULE,
    memory_decimal_suffix::RULE,
    cpu_no_suffix::RULE,
    memory_fractional::RULE,
];
