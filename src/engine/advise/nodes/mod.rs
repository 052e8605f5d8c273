//! Whether the nodes are enough, what would make them so, and what they cost.

pub mod cost;
pub mod coverage;
mod density;
mod headroom;
mod load;
pub mod obstacles;
pub mod quotas;
mod remedy;
mod sizing;

pub use density::{Density, stranded};
pub use headroom::{Scenario, Trial};
pub use load::{PoolLoad, fullest_first, rank, worst_overcommit};
pub use remedy::{Constraint, Remedy, Steering, taints_against};

use self::headroom::Stage;
use crate::engine::kube::scheduler::{Filter, Layout, Reason, Scheduler, Subject};
use crate::engine::kube::{Cluster, WorkloadState};

/// In a cluster of more nodes or workloads than these, what-ifs wait until they are asked for.
const MANY_NODES: usize = 100;
const MANY_WORKLOADS: usize = 1000;
/// A search places every pod many times over, and so waits with fewer.
const MANY_PODS: u64 = 500;

/// The what-ifs that are run with every analysis.
#[derive(Default)]
pub struct NodeAdvice {
    /// A search for the nodes needed would take a while.
    pub is_large: bool,
    /// Each scenario that applies, and its outcome unless that is left for later.
    pub trials: Vec<(Scenario, Option<Trial>)>,
    /// Workloads that are pending only until pods further down the input are placed, when the scheduler tries again.
    pub waiting: Vec<usize>,
    /// The other workloads with pending pods.
    pub pending: Vec<usize>,
}

impl NodeAdvice {
    pub fn new(cluster: &Cluster) -> NodeAdvice {
        let Some(placement) = &cluster.placement else {
            return NodeAdvice::default();
        };
        let (demand, fleet) = (Demand::of(cluster), &cluster.fleet);
        let scheduler = Scheduler::new(&fleet.nodes, &demand.subjects);
        let stage = Stage {
            fleet,
            scheduler: &scheduler,
            rest: &placement.layout,
            growth: &demand.growth,
        };
        let is_large = fleet.nodes.len() > MANY_NODES || cluster.workloads.len() > MANY_WORKLOADS;
        let play = |scenario| {
            let is_due = !is_large || matches!(scenario, Scenario::Rest | Scenario::NodeLoss);
            (scenario, is_due.then(|| stage.play(scenario)))
        };
        let trials = Scenario::relevant(fleet, &demand.growth)
            .into_iter()
            .map(play)
            .collect();
        let pods = cluster
            .workloads
            .iter()
            .map(|workload| workload.replicas.peak)
            .fold(0, u64::saturating_add);
        let is_large = is_large || pods > MANY_PODS;
        let waiting = waiting(&scheduler, &placement.layout);
        let stays = |index: &usize| {
            placement.layout.outcomes[*index].pending > 0 && waiting.binary_search(index).is_err()
        };
        NodeAdvice {
            is_large,
            trials,
            pending: (0..cluster.workloads.len()).filter(stays).collect(),
            waiting,
        }
    }

    /// The node whose loss strands the most pods, if any does. That of a cluster's only node goes without saying.
    pub fn harmful_loss(&self) -> Option<(&str, &Trial)> {
        let trial = self
            .trials
            .iter()
            .find(|(scenario, _)| *scenario == Scenario::NodeLoss)?
            .1
            .as_ref()?;
        Some((trial.lost.as_deref()?, trial)).filter(|_| trial.harmful > 0 && trial.tried > 1)
    }
}

/// The cluster's workloads, as the subjects of what-ifs.
#[derive(Clone)]
pub struct Demand<'a> {
    pub subjects: Vec<Subject<'a>>,
    growth: Vec<Growth>,
}

/// The pods that a workload may add to those at rest.
#[derive(Clone, Copy, Default)]
struct Growth {
    to_maximum: u64,
    surge: u64,
    /// It is a DaemonSet that would have a pod on any new node that suits it.
    follows_nodes: bool,
}

impl Growth {
    fn of(workload: &WorkloadState) -> Growth {
        // Pods that admission holds back at rest do not get to the scheduler in any scenario.
        if workload.refusal.is_some() || workload.left_out {
            return Growth::default();
        }
        let (steady, max) = (workload.replicas.steady, workload.replicas.max);
        let (to_maximum, surge) = (
            max.saturating_sub(steady),
            workload.plan.peak().saturating_sub(steady),
        );
        Growth {
            to_maximum,
            surge,
            follows_nodes: workload.is_daemon(),
        }
    }
}

impl<'a> Demand<'a> {
    pub fn of(cluster: &'a Cluster) -> Demand<'a> {
        Demand {
            subjects: cluster.subjects(),
            growth: cluster.workloads.iter().map(Growth::of).collect(),
        }
    }

    /// A scenario on the cluster as it is.
    pub fn play(&self, cluster: &Cluster, scenario: Scenario) -> Option<Trial> {
        let (fleet, rest) = (&cluster.fleet, &cluster.placement.as_ref()?.layout);
        let scheduler = Scheduler::new(&fleet.nodes, &self.subjects);
        Some(
            Stage {
                fleet,
                scheduler: &scheduler,
                rest,
                growth: &self.growth,
            }
            .play(scenario),
        )
    }

    /// With DaemonSets that follow the number of nodes.
    fn on_any_nodes(&self) -> Demand<'a> {
        let mut demand = self.clone();
        for (subject, _) in demand
            .subjects
            .iter_mut()
            .zip(&self.growth)
            .filter(|(_, growth)| growth.follows_nodes)
        {
            subject.count = u64::MAX;
        }
        demand
    }

    /// The same, as if no pod ran yet.
    fn afresh(&self) -> Demand<'a> {
        let mut demand = self.on_any_nodes();
        demand
            .subjects
            .iter_mut()
            .for_each(|subject| subject.running.clear());
        demand
    }
}

fn waiting(scheduler: &Scheduler, rest: &Layout) -> Vec<usize> {
    let mut retried: Option<Layout> = None;
    let mut waiting = Vec::new();
    for (index, outcome) in rest.outcomes.iter().enumerate() {
        let mut reasons = outcome
            .fit_error
            .iter()
            .flat_map(|fit_error| &fit_error.reasons);
        if reasons.any(|(reason, _)| *reason == Reason::Filter(Filter::Affinity)) {
            let layout = retried.get_or_insert_with(|| rest.clone());
            scheduler.place(layout, index, outcome.pending);
            waiting.extend((layout.outcomes[index].pending == outcome.pending).then_some(index));
        }
    }
    waiting
}

/// The least of `low..=high` for which `holds` is true, given that it is for `high`.
fn least(mut low: u64, mut high: u64, holds: &mut dyn FnMut(u64) -> bool) -> u64 {
    while low < high {
        let middle = low + (high - low) / 2;
        if holds(middle) {
            high = middle
        } else {
            low = middle + 1
        }
    }
    high
}
