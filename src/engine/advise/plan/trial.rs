//! Whether given nodes are enough, found by placing the pods and then taking nodes away.

use std::rc::Rc;

use super::pods::Pods;
use crate::engine::kube::Cluster;
use crate::engine::kube::nodes::{ClusterNodes, NodeInfo};
use crate::engine::kube::scheduler::{Filter, Scheduler, Snapshot};
use crate::engine::model::Pool;
use crate::engine::quantity::Quantity;
use crate::engine::settings::Survive;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    Node,
    Zone,
}

/// Every pod, placed on empty nodes as an analysis of those nodes would.
pub struct Trial<'a> {
    scheduler: Scheduler<'a>,
    snapshot: Snapshot,
}

/// The pools' nodes alone, without any that the input has.
pub fn build_nodes(cluster: &Cluster, pools: &[Pool]) -> ClusterNodes {
    let specs: Vec<_> = pools.iter().map(Pool::parse).collect();
    cluster.cluster_nodes.only_described(&specs)
}

/// Gives a node more of all that it has than the largest cluster could, so that only the pods'
/// rules keep them off it.
pub fn make_boundless(node: &mut Rc<NodeInfo>) {
    let size = &mut Rc::make_mut(node).size;
    let boundless = size.allocatable.iter().map(|(resource, _)| {
        let units = if resource == "cpu" { 1 << 40 } else { 1 << 55 };
        (resource.clone(), Quantity::from_units(units))
    });
    size.allocatable = boundless.collect();
}

impl<'a> Trial<'a> {
    pub fn new(nodes: &'a [Rc<NodeInfo>], pods: &'a Pods) -> Trial<'a> {
        let scheduler = Scheduler::new(nodes, &pods.groups);
        let mut trial = Trial {
            snapshot: scheduler.run(),
            scheduler,
        };
        trial.retry_waiting();
        for (group, &added) in pods.added.iter().enumerate() {
            trial.scheduler.place(&mut trial.snapshot, group, added);
        }
        trial
    }

    pub fn pending(&self) -> Vec<(usize, u64)> {
        self.snapshot.pending()
    }

    /// No pod is pending, before or after any loss, but for those that are `excused` from it.
    pub fn passes(mut self, survive: Survive, excused: &[(Loss, usize)]) -> bool {
        if !self.pending().is_empty() {
            return false;
        }
        for (loss, nodes) in self.losses(survive) {
            let pending = self.scheduler.pending_without(&mut self.snapshot, &nodes);
            if pending
                .iter()
                .any(|&(group, _)| !excused.contains(&(loss, group)))
            {
                return false;
            }
        }
        true
    }

    /// The groups of which some loss leaves more pods pending.
    pub fn casualties(&mut self, survive: Survive) -> Vec<(Loss, usize)> {
        let mut casualties = Vec::new();
        for (loss, nodes) in self.losses(survive) {
            for (group, pending) in self.scheduler.pending_without(&mut self.snapshot, &nodes) {
                if pending > self.snapshot.groups[group].pending
                    && !casualties.contains(&(loss, group))
                {
                    casualties.push((loss, group));
                }
            }
        }
        casualties
    }

    /// A pod may have affinity to one further down the input, and is placed once that one is.
    fn retry_waiting(&mut self) {
        let mut has_progressed = true;
        while has_progressed {
            has_progressed = false;
            for (group, pods) in self.pending() {
                let status = &mut self.snapshot.groups[group];
                let error = status.fit_error.as_ref();
                if error.is_some_and(|error| error.has(Filter::PodAffinity)) {
                    status.pending = 0;
                    self.scheduler.place(&mut self.snapshot, group, pods);
                    has_progressed |= self.snapshot.groups[group].pending < pods;
                }
            }
        }
    }

    /// Every zone, and then every node. A cluster that outlives a zone must outlive a drain too.
    fn losses(&self, survive: Survive) -> Vec<(Loss, Vec<usize>)> {
        let nodes = self.scheduler.nodes;
        let mut losses: Vec<(Loss, Vec<usize>)> = Vec::new();
        if survive == Survive::Zone {
            for (index, node) in nodes.iter().enumerate() {
                let mut zones = losses.iter_mut().map(|(_, members)| members);
                match zones.find(|members| nodes[members[0]].zone() == node.zone()) {
                    Some(members) => members.push(index),
                    None => losses.push((Loss::Zone, vec![index])),
                }
            }
        }
        if survive != Survive::None {
            losses.extend((0..nodes.len()).map(|node| (Loss::Node, vec![node])));
        }
        losses
    }
}
