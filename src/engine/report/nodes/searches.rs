//! The nodes needed and the remedies, for a report that is read whole.
//!
//! Each places every pod many times over. The page asks for one when it comes into view, so they are
//! no part of the analysis that follows each key press.

use serde::{Deserialize, Serialize};

use super::headroom::{NodesNeeded, nodes_needed};
use super::remedies::{self, RemedyReport};
use crate::engine::facts::Facts;
use crate::engine::report::Report;

/// Each pool is resized in turn. Past this many pods and nodes, times pools, that waits for a request.
const MAX_WORK: u64 = 3000;
/// The remedies of further workloads wait for one too.
const FEW_WORKLOADS: usize = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Searches {
    /// By scenario, in the report's order.
    nodes_needed: Vec<Option<NodesNeeded>>,
    /// Each after the index of its workload.
    remedies: Vec<(usize, Vec<RemedyReport>)>,
}

impl Searches {
    /// Unless `is_thorough`, it leaves out what would take more than a moment.
    pub fn new(facts: &Facts, is_thorough: bool) -> Searches {
        let (cluster, mut searches) = (&facts.cluster, Searches::default());
        let peaks = cluster.workloads.iter().map(|it| it.replicas.peak);
        let size = peaks.fold(
            cluster.cluster_nodes.nodes.len() as u64,
            u64::saturating_add,
        );
        let Some(placement) = &cluster.placement else {
            return searches;
        };
        let work = size.saturating_mul(cluster.cluster_nodes.pools.len() as u64);
        if work > MAX_WORK && !is_thorough {
            return searches;
        }
        for (scenario, trial) in &facts.nodes.trials {
            let is_due = is_thorough || trial.is_some();
            let needed = is_due.then(|| nodes_needed(facts, placement, *scenario));
            searches.nodes_needed.push(needed);
        }
        let most = if is_thorough {
            usize::MAX
        } else {
            FEW_WORKLOADS
        };
        for &workload in facts.nodes.pending.iter().take(most) {
            let remedies = remedies::list(facts, placement, workload).unwrap_or_default();
            searches.remedies.push((workload, remedies));
        }
        searches
    }

    pub fn add_to(self, report: &mut Report) {
        let scenarios = report.cluster.iter_mut().flat_map(|it| &mut it.headroom);
        for (headroom, needed) in scenarios.zip(self.nodes_needed) {
            headroom.nodes_needed = needed;
        }
        for (index, remedies) in self.remedies {
            let workload = report.workloads.get_mut(index);
            if let Some(placement) = workload.and_then(|it| it.placement.as_mut()) {
                placement.remedies = Some(remedies);
            }
        }
    }
}
