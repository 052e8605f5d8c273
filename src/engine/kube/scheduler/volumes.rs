//! The VolumeBinding and VolumeZone plugins: a pod goes where its disks are.

use std::rc::Rc;

use super::fit_error::Filter;
use super::framework::Scheduler;
use super::node_filters::matches_term;
use super::snapshot::Snapshot;
use crate::engine::kube::nodes::NodeInfo;
use crate::engine::model::{NodeTerm, Reach, is_lettered_zone};

/// What the claims of a group's pods tie them to.
#[derive(Clone, Default)]
pub struct Volumes {
    /// For every pod.
    pub common: VolumeRules,
    /// One for each pod of a StatefulSet whose volumes are in the input.
    pub own: Vec<VolumeRules>,
    /// Of the disks that each other pod gets where it first lands.
    pub reach_of_each: Reach,
    /// Of the disks that all its pods use, which are made where the first one lands.
    pub reach_of_shared: Reach,
    /// Some disk is taken to be zonal, or by the user's word not to be.
    pub is_assumed: bool,
}

#[derive(Clone, Default)]
pub struct VolumeRules(pub Vec<VolumeRule>);

/// The node affinity of a volume, or the `allowedTopologies` of a class.
#[derive(Clone)]
pub struct VolumeRule {
    pub terms: Vec<NodeTerm>,
    /// What stands for the zones in `terms` in a pool whose zones were only given as a number.
    pub lettered_zones: Vec<String>,
    pub reach: Reach,
    pub filter: Filter,
}

/// What holds for one pod besides its group's common rules.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tie {
    /// An index of the group's `own` rules.
    own: Option<usize>,
    /// A node that its disk was attached to, and how far from there that can go.
    near: Option<(usize, Reach)>,
}

impl VolumeRule {
    fn admits(&self, node: &NodeInfo) -> bool {
        let stands_in = |zone: &str| {
            is_lettered_zone(zone) && self.lettered_zones.iter().any(|own| own == zone)
        };
        self.terms.iter().any(|term| matches_term(term, node))
            || (node.is_described && node.zone().is_some_and(stands_in))
    }
}

impl VolumeRules {
    fn filter(&self, node: &NodeInfo) -> Result<(), Filter> {
        match self.0.iter().find(|rule| !rule.admits(node)) {
            Some(rule) => Err(rule.filter),
            None => Ok(()),
        }
    }

    fn reach(&self) -> Reach {
        let reaches = self.0.iter().map(|rule| rule.reach);
        reaches.min().unwrap_or_default()
    }
}

impl Volumes {
    /// That of the pod which can move least.
    pub fn reach(&self) -> Reach {
        let own = self.own.iter().map(VolumeRules::reach);
        let others = [
            self.common.reach(),
            self.reach_of_each,
            self.reach_of_shared,
        ];
        own.chain(others).min().unwrap_or_default()
    }
}

impl Scheduler<'_> {
    /// What ties a pod of the group that has run on this node.
    pub(super) fn tie_on(&self, group: usize, node: usize) -> Tie {
        let Some(volumes) = self.groups[group].volumes else {
            return Tie::default();
        };
        let admits = |rules: &VolumeRules| rules.filter(&self.nodes[node]).is_ok();
        let own = volumes.own.iter().position(admits);
        let reach = match own {
            Some(_) => volumes.reach_of_shared,
            None => volumes.reach_of_shared.min(volumes.reach_of_each),
        };
        Tie {
            own,
            near: Some((node, reach)),
        }
    }

    /// The pods on these nodes whose disks reach no further than `extent`.
    pub fn stuck_on(&self, snapshot: &Snapshot, nodes: &[usize], extent: Reach) -> u64 {
        let mut stuck: u64 = 0;
        for (index, group) in self.groups.iter().enumerate() {
            let (Some(volumes), None) = (group.volumes, group.pinned_to) else {
                continue;
            };
            let is_stuck =
                |node| nodes.contains(&node) && self.reach_from(volumes, index, node) <= extent;
            stuck = stuck.saturating_add(snapshot.groups[index].pods_on(is_stuck));
        }
        stuck
    }

    /// How far a pod of the group that runs on this node can move.
    fn reach_from(&self, volumes: &Volumes, group: usize, node: usize) -> Reach {
        let tie = self.tie_on(group, node);
        let own = tie.own.map(|own| volumes.own[own].reach());
        let near = tie.near.map(|(_, reach)| reach);
        own.into_iter()
            .chain(near)
            .fold(volumes.common.reach(), Reach::min)
    }

    /// The pods with volumes of their own that are on no node yet.
    pub(super) fn unplaced_ties(&self, snapshot: &Snapshot, group: usize) -> Vec<Tie> {
        let Some(volumes) = self.groups[group].volumes else {
            return Vec::new();
        };
        let mut placed: Vec<(usize, u64)> = snapshot.groups[group].nodes().collect();
        let mut ties = Vec::new();
        for (index, rules) in volumes.own.iter().enumerate() {
            let could_be_it = |&&mut (node, pods): &&mut (usize, u64)| {
                pods > 0 && rules.filter(&self.nodes[node]).is_ok()
            };
            match placed.iter_mut().filter(could_be_it).min() {
                Some((_, pods)) => *pods -= 1,
                None => ties.push(Tie {
                    own: Some(index),
                    near: None,
                }),
            }
        }
        ties
    }
}

/// Both plugins' state in a scheduling cycle.
pub struct VolumeBinding<'a> {
    volumes: &'a Volumes,
    tie: Tie,
}

impl<'a> VolumeBinding<'a> {
    /// None for a group without claims.
    pub fn new(
        scheduler: &Scheduler<'a>,
        snapshot: &Snapshot,
        group: usize,
        tie: Tie,
    ) -> Option<Self> {
        let volumes = scheduler.groups[group].volumes?;
        let mut state = VolumeBinding { volumes, tie };
        if let Some((node, _)) = snapshot.groups[group].nodes().min() {
            state.add_pod(node);
        }
        Some(state)
    }

    pub fn filter(&self, nodes: &[Rc<NodeInfo>], node: usize) -> Result<(), Filter> {
        self.volumes.common.filter(&nodes[node])?;
        if let Some(own) = self.tie.own {
            self.volumes.own[own].filter(&nodes[node])?;
        }
        let is_in_reach = match self.tie.near {
            Some((former, Reach::Node)) => node == former,
            Some((former, Reach::Zone)) => {
                let zone = nodes[former].zone();
                zone.is_none() || zone == nodes[node].zone()
            }
            _ => true,
        };
        if is_in_reach {
            Ok(())
        } else {
            Err(Filter::VolumeAffinity)
        }
    }

    /// The first pod decides where the disks are that all of them use.
    pub fn add_pod(&mut self, node: usize) {
        self.tie
            .near
            .get_or_insert((node, self.volumes.reach_of_shared));
    }
}
