//! The VolumeBinding and VolumeZone plugins: a pod goes where its disks are.

use std::rc::Rc;

use super::fit_error::Filter;
use super::framework::Scheduler;
use super::snapshot::Snapshot;
use super::volume_rules::{Tie, VolumeRules, Volumes};
use crate::engine::kube::nodes::NodeInfo;
use crate::engine::model::Reach;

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
