//! The part of the report that is about running pods, and the what-ifs behind it.

mod diagnosis;
mod eviction;
mod inspect;
mod kernel;
mod rightsize;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use serde::{Deserialize, Serialize};

pub use diagnosis::Diagnosis;
pub use eviction::{Pressure, PressureReport, eviction_orders};
pub use inspect::{Inspect, Inspection};
pub use kernel::{CgroupReport, oom_scores};
pub use rightsize::{RightSize, RightSizing, Suggestion};

use crate::engine::advise::rightsize::Aim;
use crate::engine::facts::Facts;

/// What the input's statuses and measurements tell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ObservedReport {
    pub diagnoses: Vec<Diagnosis>,
    pub right_sizing: Option<RightSizing>,
}

impl ObservedReport {
    pub(super) fn new(facts: &Facts) -> ObservedReport {
        ObservedReport {
            diagnoses: diagnosis::all(facts),
            right_sizing: RightSizing::new(facts, Aim::default()),
        }
    }
}
