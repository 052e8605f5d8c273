//! The what-ifs that are run with every analysis.

use super::demand::Demand;
use super::headroom::{MANY_NODES, Scenario, Simulation, Trial};
use crate::engine::kube::Cluster;
use crate::engine::kube::scheduler::{Filter, Scheduler, Snapshot};

/// With more workloads than this, as with many nodes, what-ifs wait until they are asked for.
const MANY_WORKLOADS: usize = 1000;
/// A search places every pod many times over, and so waits with fewer.
const MANY_PODS: u64 = 500;

#[derive(Default)]
pub struct NodeAdvice {
    /// A search for the nodes needed would take a while.
    pub is_large: bool,
    /// Each scenario that applies, and its outcome unless that is left for later.
    pub trials: Vec<(Scenario, Option<Trial>)>,
    /// Workloads that are pending only until the pods that they have affinity to are placed.
    pub waiting: Vec<usize>,
    /// The other workloads with pending pods.
    pub pending: Vec<usize>,
}

impl NodeAdvice {
    pub fn new(cluster: &Cluster) -> NodeAdvice {
        let Some(placement) = &cluster.placement else {
            return NodeAdvice::default();
        };
        let (cluster_nodes, steady) = (&cluster.cluster_nodes, &placement.snapshot);
        let demand = Demand::of(cluster);
        let scheduler = Scheduler::new(&cluster_nodes.nodes, &demand.groups);
        let simulation = Simulation {
            cluster_nodes,
            scheduler: &scheduler,
            steady,
            growth: &demand.growth,
        };

        let is_large =
            cluster_nodes.nodes.len() > MANY_NODES || cluster.workloads.len() > MANY_WORKLOADS;
        let mut trials = Vec::new();
        for scenario in simulation.relevant_scenarios() {
            let is_due = !is_large || matches!(scenario, Scenario::Rest | Scenario::NodeLoss);
            let trial = if is_due {
                Some(simulation.run(scenario))
            } else {
                None
            };
            trials.push((scenario, trial));
        }
        let peaks = cluster
            .workloads
            .iter()
            .map(|workload| workload.replicas.peak);
        let (waiting, pending) = retry_pending(&scheduler, steady);
        NodeAdvice {
            is_large: is_large || peaks.fold(0, u64::saturating_add) > MANY_PODS,
            trials,
            waiting,
            pending,
        }
    }

    /// The node whose loss leaves the most pods pending, unless it is the cluster's only one.
    pub fn harmful_loss(&self) -> Option<(&str, &Trial)> {
        let (_, trial) = self
            .trials
            .iter()
            .find(|(scenario, _)| *scenario == Scenario::NodeLoss)?;
        let trial = trial.as_ref()?;
        if trial.harmful == 0 || trial.tried <= 1 {
            return None;
        }
        Some((trial.lost.as_deref()?, trial))
    }
}

/// The groups whose pending pods a second try would place, and those whose pods stay pending.
fn retry_pending(scheduler: &Scheduler, steady: &Snapshot) -> (Vec<usize>, Vec<usize>) {
    let mut retried: Option<Snapshot> = None;
    let (mut placed, mut still_pending) = (Vec::new(), Vec::new());
    for (group, pods) in steady.pending() {
        let fit_error = steady.groups[group].fit_error.as_ref();
        if fit_error.is_some_and(|error| error.has(Filter::PodAffinity)) {
            let snapshot = retried.get_or_insert_with(|| steady.clone());
            scheduler.place(snapshot, group, pods);
            let none_failed_again = snapshot.groups[group].pending == pods;
            if none_failed_again {
                placed.push(group);
                continue;
            }
        }
        still_pending.push(group);
    }
    (placed, still_pending)
}
