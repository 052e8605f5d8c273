//! How a workload's pods are replaced, and how that can end under a quota.

mod plan;
mod verdict;

pub use plan::Plan;
pub use verdict::{Outcome, Rollout, Shortfall, Verdict};
