//! Amounts that are written wrongly.

mod cpu_no_suffix;
mod cpu_wrong_suffix;
mod memory_decimal_suffix;
mod memory_fractional;
mod memory_millibytes;
mod memory_no_suffix;
mod quantity_invalid;
mod slips;

pub use slips::is_gross_slip;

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
