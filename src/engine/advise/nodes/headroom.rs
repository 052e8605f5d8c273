//! Whether everything still schedules when the load grows or nodes are lost, decided by placing pods.

use serde::{Deserialize, Serialize};

use super::{Growth, MANY_NODES, rank};
use crate::engine::kube::nodes::ClusterNodes;
use crate::engine::kube::scheduler::{Layout, Scheduler};

/// In a large cluster, only the loss of the fullest nodes is tried.
const FULLEST: usize = 10;
/// Zones and Spot pools beyond this many are not tried.
const MAX_GROUPS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Scenario {
    Rest,
    /// Every autoscaler at its maximum.
    Maximum,
    /// Every workload's surge pods at once, from rest.
    Rollout,
    NodeLoss,
    ZoneLoss,
    SpotLoss,
}

impl Scenario {
    /// Those that mean something for these nodes and workloads.
    pub(super) fn relevant(fleet: &ClusterNodes, growth: &[Growth]) -> Vec<Scenario> {
        let scenarios = [
            (Scenario::Rest, true),
            (
                Scenario::Maximum,
                growth.iter().any(|growth| growth.to_maximum > 0),
            ),
            (
                Scenario::Rollout,
                growth.iter().any(|growth| growth.surge > 0),
            ),
            (Scenario::NodeLoss, true),
            (Scenario::ZoneLoss, zones(fleet).len() > 1),
            (Scenario::SpotLoss, !spot_pools(fleet).is_empty()),
        ];
        scenarios
            .into_iter()
            .filter(|(_, relevant)| *relevant)
            .map(|(scenario, _)| scenario)
            .collect()
    }
}

/// The worst outcome of a scenario.
#[derive(Clone, Debug, Default)]
pub struct Trial {
    /// Each subject with pending pods, and how many.
    pub pending: Vec<(usize, u64)>,
    /// The node, zone or pool whose loss is the worst.
    pub lost: Option<String>,
    /// How many losses were tried, and how many of them strand a workload that is whole at rest.
    pub tried: usize,
    pub harmful: usize,
}

impl Trial {
    pub fn pods(&self) -> u64 {
        self.pending
            .iter()
            .fold(0, |sum, (_, pods)| sum.saturating_add(*pods))
    }

    /// The part of `pending` that is of workloads with nothing pending at rest.
    pub fn victims(&self, rest: &Layout) -> impl Iterator<Item = (usize, u64)> {
        self.pending
            .iter()
            .copied()
            .filter(|(subject, _)| rest.outcomes[*subject].pending == 0)
    }

    fn of(layout: &Layout) -> Trial {
        let pending = layout
            .outcomes
            .iter()
            .map(|outcome| outcome.pending)
            .enumerate();
        Trial {
            pending: pending.filter(|(_, pods)| *pods > 0).collect(),
            ..Trial::default()
        }
    }
}

/// A cluster at rest, from which scenarios start.
pub(super) struct Stage<'a> {
    pub fleet: &'a ClusterNodes,
    pub scheduler: &'a Scheduler<'a>,
    pub rest: &'a Layout,
    pub growth: &'a [Growth],
}

type Group<'a> = (&'a str, Vec<usize>);

impl Stage<'_> {
    pub fn play(&self, scenario: Scenario) -> Trial {
        match scenario {
            Scenario::Rest => Trial::of(self.rest),
            Scenario::Maximum => self.grow(&|layout, index, growth| {
                self.scheduler.place(layout, index, growth.to_maximum)
            }),
            Scenario::Rollout => self
                .grow(&|layout, index, growth| self.scheduler.surge(layout, index, growth.surge)),
            Scenario::NodeLoss => self.worst_loss(self.nodes_to_lose()),
            Scenario::ZoneLoss => self.worst_loss(zones(self.fleet)),
            Scenario::SpotLoss => self.worst_loss(spot_pools(self.fleet)),
        }
    }

    fn grow(&self, place: &dyn Fn(&mut Layout, usize, &Growth)) -> Trial {
        let mut layout = self.rest.clone();
        self.growth
            .iter()
            .enumerate()
            .for_each(|(index, growth)| place(&mut layout, index, growth));
        Trial::of(&layout)
    }

    fn worst_loss(&self, groups: Vec<Group>) -> Trial {
        let harm = |trial: &Trial| (trial.victims(self.rest).next().is_some(), trial.pods());
        let (mut worst, mut harmful) = (Trial::of(self.rest), 0);
        for (name, nodes) in &groups {
            let mut layout = self.rest.clone();
            self.scheduler.lose(&mut layout, nodes);
            let trial = Trial {
                lost: Some((*name).to_owned()),
                ..Trial::of(&layout)
            };
            harmful += usize::from(harm(&trial).0);
            if harm(&trial) > harm(&worst) {
                worst = trial;
            }
        }
        Trial {
            tried: groups.len(),
            harmful,
            ..worst
        }
    }

    fn nodes_to_lose(&self) -> Vec<Group<'_>> {
        let mut nodes: Vec<usize> = (0..self.fleet.nodes.len()).collect();
        if nodes.len() > MANY_NODES {
            rank(&mut nodes, &|node| {
                self.scheduler.fullness(self.rest, node).into()
            });
            nodes.truncate(FULLEST);
        }
        nodes
            .into_iter()
            .map(|node| (&*self.fleet.nodes[node].name, vec![node]))
            .collect()
    }
}

fn zones(fleet: &ClusterNodes) -> Vec<Group<'_>> {
    let mut zones: Vec<Group> = Vec::new();
    for (index, zone) in fleet
        .nodes
        .iter()
        .enumerate()
        .filter_map(|(index, node)| Some((index, node.zone()?)))
    {
        if let Some((_, nodes)) = zones.iter_mut().find(|(name, _)| *name == zone) {
            nodes.push(index);
        } else if zones.len() < MAX_GROUPS {
            zones.push((zone, vec![index]));
        }
    }
    zones
}

fn spot_pools(fleet: &ClusterNodes) -> Vec<Group<'_>> {
    let spot = fleet
        .pools
        .iter()
        .filter(|pool| pool.spot && !pool.members.is_empty());
    spot.take(MAX_GROUPS)
        .map(|pool| (pool.name.as_str(), pool.members.clone()))
        .collect()
}
