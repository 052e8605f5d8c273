//! Whether everything still schedules when the load grows or nodes are lost.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::demand::{Demand, Growth};
use crate::engine::kube::karpenter::Launcher;
use crate::engine::kube::nodes::ClusterNodes;
use crate::engine::kube::scheduler::{Scheduler, Snapshot};
use crate::engine::model::Reach;

/// Of more nodes than this, only the loss of the fullest few is tried.
pub const MANY_NODES: usize = 100;
const FULLEST_NODES: usize = 10;
/// Zones and Spot pools beyond this many are not tried.
const MAX_FAILURE_DOMAINS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Scenario {
    /// The steady state.
    Rest,
    /// Every autoscaler at its maximum.
    Maximum,
    /// Every workload's surge pods at once, on top of the steady state.
    Rollout,
    NodeLoss,
    ZoneLoss,
    SpotLoss,
}

/// The worst outcome of a scenario.
#[derive(Clone, Debug, Default)]
pub struct Trial {
    /// Each workload with pending pods, and how many.
    pub pending: Vec<(usize, u64)>,
    /// The node, zone or pool whose loss is the worst.
    pub lost: Option<String>,
    /// How many losses were tried.
    pub tried: usize,
    /// How many of them leave pods pending of a workload that has none in steady state.
    pub harmful: usize,
    /// The pending pods whose disks are lost with their node or zone, so that no node would do.
    pub stuck: u64,
    /// The most pods besides such ones that any loss leaves pending.
    most_curable: u64,
    /// The most nodes that Karpenter would launch. The pods that get one are not pending.
    pub launched: usize,
}

impl Trial {
    fn new(pending: Vec<(usize, u64)>) -> Trial {
        Trial {
            pending,
            ..Trial::default()
        }
    }

    pub fn pods(&self) -> u64 {
        self.pending
            .iter()
            .map(|(_, pods)| *pods)
            .fold(0, u64::saturating_add)
    }

    /// `snapshot` is the one that its pods are pending in.
    fn launch(&mut self, launcher: &Launcher, snapshot: &Snapshot, lost_zone: Option<&str>) {
        let launch = launcher.launch(snapshot, lost_zone);
        self.launched = launch.nodes();
        self.pending.retain_mut(|(group, pods)| {
            *pods = pods.saturating_sub(launch.pods_of(*group));
            *pods > 0
        });
    }

    /// The pending pods that more nodes might take, in the worst case for those.
    pub fn curable(&self) -> u64 {
        self.pods()
            .saturating_sub(self.stuck)
            .max(self.most_curable)
    }

    /// The part of `pending` that is of workloads with nothing pending in steady state.
    pub fn newly_pending(&self, steady: &Snapshot) -> impl Iterator<Item = (usize, u64)> {
        let pending = self.pending.iter().copied();
        pending.filter(|(workload, _)| steady.groups[*workload].pending == 0)
    }
}

impl Demand<'_> {
    /// Each group with pods that stay pending when all are placed, and Karpenter has done its part.
    pub fn pending_on(&self, cluster_nodes: &ClusterNodes) -> Vec<(usize, u64)> {
        let snapshot = Scheduler::new(&cluster_nodes.nodes, &self.groups).run();
        let mut trial = Trial::new(snapshot.pending());
        let follows_nodes = |group: usize| self.growth[group].follows_nodes;
        if let Some(launcher) = Launcher::new(cluster_nodes, &self.groups, &follows_nodes) {
            trial.launch(&launcher, &snapshot, None);
        }
        trial.pending
    }

    /// A scenario on these nodes, from `steady` or else with every pod placed afresh.
    pub fn simulate(
        &self,
        cluster_nodes: &ClusterNodes,
        steady: Option<&Snapshot>,
        scenario: Scenario,
    ) -> Trial {
        let scheduler = Scheduler::new(&cluster_nodes.nodes, &self.groups);
        let steady = match steady {
            Some(steady) => steady,
            None => &scheduler.run(),
        };
        Simulation {
            cluster_nodes,
            scheduler: &scheduler,
            steady,
            growth: &self.growth,
        }
        .run(scenario)
    }
}

/// A cluster in steady state, from which scenarios start.
pub struct Simulation<'a> {
    pub cluster_nodes: &'a ClusterNodes,
    pub scheduler: &'a Scheduler<'a>,
    pub steady: &'a Snapshot,
    pub growth: &'a [Growth],
}

/// Nodes that are lost together, after their name.
type FailureDomain<'a> = (&'a str, Vec<usize>);

impl Simulation<'_> {
    /// Those that mean something for these nodes and workloads.
    pub fn relevant_scenarios(&self) -> Vec<Scenario> {
        let mut scenarios = vec![Scenario::Rest];
        if self.growth.iter().any(|growth| growth.to_max_replicas > 0) {
            scenarios.push(Scenario::Maximum);
        }
        if self.growth.iter().any(|growth| growth.surge > 0) {
            scenarios.push(Scenario::Rollout);
        }
        scenarios.push(Scenario::NodeLoss);
        if self.zones().len() > 1 {
            scenarios.push(Scenario::ZoneLoss);
        }
        if !self.spot_pools().is_empty() {
            scenarios.push(Scenario::SpotLoss);
        }
        scenarios
    }

    pub fn run(&self, scenario: Scenario) -> Trial {
        match scenario {
            Scenario::Rest => Trial::new(self.steady.pending()),
            Scenario::Maximum | Scenario::Rollout => self.grow(scenario),
            Scenario::NodeLoss => self.worst_loss(&self.single_nodes(), Reach::Node),
            Scenario::ZoneLoss => self.worst_loss(&self.zones(), Reach::Zone),
            Scenario::SpotLoss => self.worst_loss(&self.spot_pools(), Reach::Node),
        }
    }

    fn grow(&self, scenario: Scenario) -> Trial {
        let mut snapshot = self.steady.clone();
        for (group, growth) in self.growth.iter().enumerate() {
            if scenario == Scenario::Rollout {
                self.scheduler.surge(&mut snapshot, group, growth.surge);
            } else {
                self.scheduler
                    .place(&mut snapshot, group, growth.to_max_replicas);
            }
        }
        let mut trial = Trial::new(snapshot.pending());
        if let Some(launcher) = self.launcher() {
            trial.launch(&launcher, &snapshot, None);
        }
        trial
    }

    fn launcher(&self) -> Option<Launcher<'_>> {
        let follows_nodes = |group: usize| self.growth[group].follows_nodes;
        Launcher::new(self.cluster_nodes, self.scheduler.groups, &follows_nodes)
    }

    /// Lets Karpenter make up for a loss that leaves pods pending.
    fn replace_lost(
        &self,
        launcher: &Launcher,
        trial: &mut Trial,
        nodes: &[usize],
        lost_zone: Option<&str>,
    ) {
        let steady = self.steady.pending();
        if trial.pending == steady {
            return;
        }
        // A node of its own frees what one just like it takes of the limits.
        if let ([node], None, 0) = (nodes, lost_zone, trial.stuck)
            && self.cluster_nodes.provisioner_of(*node).is_some()
        {
            (trial.pending, trial.launched) = (steady, 1);
            return;
        }
        let mut snapshot = self.steady.clone();
        self.scheduler.lose(&mut snapshot, nodes);
        trial.launch(launcher, &snapshot, lost_zone);
    }

    /// A disk that reaches no further than `extent` is lost with its domain.
    fn worst_loss(&self, domains: &[FailureDomain], extent: Reach) -> Trial {
        let is_harmful = |trial: &Trial| trial.newly_pending(self.steady).next().is_some();
        let severity = |trial: &Trial| (is_harmful(trial), trial.pods());
        let mut snapshot = self.steady.clone();
        let mut worst = Trial::new(snapshot.pending());
        let (mut harmful, mut most_curable, mut launched) = (0, 0, 0);
        let launcher = self.launcher();
        for (name, nodes) in domains {
            let mut trial = Trial {
                stuck: self.scheduler.stuck_on(self.steady, nodes, extent),
                ..Trial::new(self.scheduler.pending_without(&mut snapshot, nodes))
            };
            if let Some(launcher) = &launcher {
                let lost_zone = (extent == Reach::Zone).then_some(*name);
                self.replace_lost(launcher, &mut trial, nodes, lost_zone);
            }
            launched = launched.max(trial.launched);
            most_curable = most_curable.max(trial.curable());
            harmful += usize::from(is_harmful(&trial));
            if severity(&trial) > severity(&worst) {
                worst = Trial {
                    lost: Some((*name).to_owned()),
                    ..trial
                };
            }
        }
        Trial {
            tried: domains.len(),
            harmful,
            most_curable,
            launched,
            ..worst
        }
    }

    fn single_nodes(&self) -> Vec<FailureDomain<'_>> {
        let mut nodes: Vec<usize> = (0..self.cluster_nodes.nodes.len()).collect();
        if nodes.len() > MANY_NODES {
            nodes.sort_by_cached_key(|&node| Reverse(self.scheduler.fullness(self.steady, node)));
            nodes.truncate(FULLEST_NODES);
        }
        let alone = |node: usize| (&*self.cluster_nodes.nodes[node].name, vec![node]);
        nodes.into_iter().map(alone).collect()
    }

    fn zones(&self) -> Vec<FailureDomain<'_>> {
        let mut zones: Vec<FailureDomain> = Vec::new();
        for (index, node) in self.cluster_nodes.nodes.iter().enumerate() {
            let Some(zone) = node.zone() else {
                continue;
            };
            if let Some((_, nodes)) = zones.iter_mut().find(|(name, _)| *name == zone) {
                nodes.push(index);
            } else if zones.len() < MAX_FAILURE_DOMAINS {
                zones.push((zone, vec![index]));
            }
        }
        zones
    }

    fn spot_pools(&self) -> Vec<FailureDomain<'_>> {
        let spot = self
            .cluster_nodes
            .pools
            .iter()
            .filter(|pool| pool.spot && !pool.members.is_empty());
        let domains = spot.map(|pool| (pool.name.as_str(), pool.members.clone()));
        domains.take(MAX_FAILURE_DOMAINS).collect()
    }
}
