//! Requests and limits that Kubernetes refuses, or that are likely to hurt.

mod almost_guaranteed;
mod helpers;
mod invalid;
mod limit_ratio;
mod misplaced_resources;
mod missing_memory_limit;
mod missing_request;
mod request_above_limit;
mod version_dependent;

pub use almost_guaranteed::{make_guaranteed, why_not_guaranteed};

pub(super) use helpers::add_refusal;

use super::Rule;

pub const RULES: &[Rule] = &[
    request_above_limit::RULE,
    misplaced_resources::RULE,
    invalid::RULE,
    version_dependent::RULE,
    missing_request::RULE,
    missing_memory_limit::RULE,
    almost_guaranteed::RULE,
    limit_ratio::RULE,
];
