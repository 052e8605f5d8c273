//! An answer, drawn from what `present` gives. Manifest shows all of it, and other tabs some parts.

mod context;
pub mod draw;
mod findings;
mod long_table;
mod overview;
mod paged;
mod policy;
mod printed;
mod quota;
mod rollout;
mod shares;
mod sheet;
mod verdicts;
mod workloads;

pub use context::{Answer, Failure, PartProps};
pub use findings::Findings;
pub use overview::{Gaps, Overview};
pub use paged::Paged;
pub use policy::SuggestedQuota;
pub use printed::Printed;
pub use quota::{Quota, QuotaTables};
pub use rollout::Rollout;
pub use sheet::{Qos, Sheet, WorkloadTotals};
pub use verdicts::{Headline, Verdicts};
pub use workloads::Workloads;

#[cfg(test)]
mod tests;
