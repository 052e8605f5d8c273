//! What hurts only once the pod runs.

mod containers;
mod cpu_throttling;
mod emptydir_memory;
mod heap_above_limit;
mod heap_invalid;
mod hpa_missing_request;

pub use hpa_missing_request::missing_request_message;

use super::Rule;

pub const RULES: &[Rule] = &[
    hpa_missing_request::RULE,
    heap_above_limit::RULE,
    heap_invalid::RULE,
    emptydir_memory::RULE,
    cpu_throttling::RULE,
];
