//! How a rollout fares under a quota.

use serde::{Deserialize, Serialize};

use crate::engine::quantity::{Key, Quantity};

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Verdict {
    /// There is room for every pod, terminating ones too.
    Fits,
    /// It moves through refused creates and back-off.
    Slow,
    /// It cannot make a first new pod, and may not remove an old one.
    Stuck,
}

/// How a workload fares under its quotas, with the others in their steady state.
#[derive(Clone, Debug)]
pub struct Rollout {
    pub from_steady: Outcome,
    /// From the autoscaler's maximum.
    pub from_max: Outcome,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    /// What stands in the way of the next better verdict.
    pub shortfall: Option<Shortfall>,
}

impl Outcome {
    pub const FITS: Outcome = Outcome {
        verdict: Verdict::Fits,
        shortfall: None,
    };
}

/// A key of one of the namespace's quotas, and how much higher it would have to be.
#[derive(Clone, Debug)]
pub struct Shortfall {
    pub quota: usize,
    pub key: Key,
    pub amount: Quantity,
}
