//! A PodDisruptionBudget.

use super::{Block, Portion, Selector};

#[derive(Clone, Debug, Default, Hash)]
pub struct Budget {
    /// None selects no pod, and an empty one every pod of the namespace.
    pub selector: Option<Selector>,
    pub bound: Option<Bound>,
    /// The entry that states the bound, if a fix may edit it.
    pub entry: Option<Block>,
    /// `unhealthyPodEvictionPolicy: AlwaysAllow`.
    pub evicts_unhealthy: bool,
    /// What its controller last saw, if it came from a cluster and has pods there.
    pub status: Option<BudgetStatus>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    MinAvailable(Portion),
    MaxUnavailable(Portion),
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct BudgetStatus {
    pub expected_pods: u64,
    pub current_healthy: u64,
}

impl BudgetStatus {
    pub fn new(expected_pods: Option<i64>, current_healthy: Option<i64>) -> Option<BudgetStatus> {
        let count = |count: Option<i64>| u32::try_from(count?).ok().map(u64::from);
        Some(BudgetStatus {
            expected_pods: count(expected_pods).filter(|pods| *pods > 0)?,
            current_healthy: count(current_healthy)?,
        })
    }
}

/// As it is written in a manifest.
impl std::fmt::Display for Bound {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (key, portion) = match self {
            Bound::MinAvailable(portion) => ("minAvailable", portion),
            Bound::MaxUnavailable(portion) => ("maxUnavailable", portion),
        };
        match portion {
            Portion::Pods(pods) => write!(out, "{key}: {pods}"),
            Portion::Percent(percent) => write!(out, "{key}: {percent}%"),
        }
    }
}
