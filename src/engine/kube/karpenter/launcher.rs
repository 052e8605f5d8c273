//! What each NodePool could launch for a pod, or why none could.

use std::cell::OnceCell;
use std::rc::Rc;

use super::claim::{Candidate, NodeClaim, RESOURCES, Shape, Units};
use super::selection::{alternatives, meets};
use crate::engine::kube::nodes::{ClusterNodes, GPU, InstanceType, NodeInfo, Provisioner};
use crate::engine::kube::scheduler::{PodGroup, Snapshot, untolerated_taints};
use crate::engine::model::{Labels, Reach, Requirement};
use crate::engine::quantity::Quantity;

/// Why a pod gets no node. Of the reasons that several pools give, the last in this order is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NotLaunched {
    /// It does not tolerate the pool's taints, or requires labels that its nodes cannot have.
    Unmatched,
    /// No type that the pool allows holds it.
    TooLarge,
    /// The pool's types, or those that have what the pod requests, are not in the catalogue.
    UnknownTypes,
    /// A new node would not meet its spread, its pod affinity or its volumes.
    Constraints,
    /// A node for it would exceed the limits of the pool with this index.
    Limit(usize),
    /// podfit has stopped launching.
    TooMany,
}

pub struct Launcher<'a> {
    pub(super) cluster_nodes: &'a ClusterNodes,
    pub(super) groups: &'a [PodGroup<'a>],
    /// The groups that are DaemonSets and would run on a new node.
    daemons: Vec<usize>,
    /// Those of the cluster's nodes.
    zones: Vec<String>,
    /// By provisioner, and then by offer.
    shapes: Vec<OnceCell<Vec<Shape>>>,
}

impl<'a> Launcher<'a> {
    /// None without a Karpenter NodePool. `follows_nodes` tells the DaemonSets among the groups.
    pub fn new(
        cluster_nodes: &'a ClusterNodes,
        groups: &'a [PodGroup<'a>],
        follows_nodes: &dyn Fn(usize) -> bool,
    ) -> Option<Launcher<'a>> {
        if cluster_nodes.provisioners.is_empty() {
            return None;
        }
        let mut zones = Vec::new();
        // Launched nodes may have needed fewer zones than there are.
        let given = cluster_nodes
            .pools
            .iter()
            .filter(|pool| pool.launched_by.is_none());
        for zone in given.flat_map(|pool| &pool.zones) {
            if !zones.contains(zone) {
                zones.push(zone.clone());
            }
        }
        Some(Launcher {
            cluster_nodes,
            groups,
            daemons: (0..groups.len())
                .filter(|&group| follows_nodes(group))
                .collect(),
            zones,
            shapes: cluster_nodes
                .provisioners
                .iter()
                .map(|_| OnceCell::new())
                .collect(),
        })
    }

    pub(super) fn daemons(&self) -> &[usize] {
        &self.daemons
    }

    pub(super) fn shapes(&self, index: usize) -> &[Shape] {
        self.shapes[index].get_or_init(|| {
            let provisioner = &self.cluster_nodes.provisioners[index];
            let node = self.cluster_nodes.blank_node(provisioner);
            let agents = Units::of(&node.agent_requests());
            let labels = provisioner.labels_for(&[]).unwrap_or_default();
            let daemons = self.daemons_of(provisioner, &node);
            let mut shapes = Vec::new();
            for offer in provisioner.offers() {
                let mut room = Units::of(&offer.size.allocatable).minus(agents);
                for daemon in &daemons {
                    if daemon
                        .alternatives
                        .iter()
                        .any(|it| meets(it, &labels, &offer.labels))
                    {
                        room = room.minus(daemon.requests);
                    }
                }
                let capacity = Units::of_node(&offer.size.capacity);
                shapes.push(Shape { capacity, room });
            }
            shapes
        })
    }

    /// As upstream, room is kept for a DaemonSet that might select what is chosen for a node later.
    fn daemons_of(&self, provisioner: &Provisioner, node: &NodeInfo) -> Vec<Candidate> {
        let mut daemons = Vec::new();
        for &index in &self.daemons {
            let group = &self.groups[index];
            if untolerated_taints(node, &group.scheduling, true)
                .next()
                .is_none()
            {
                let mut daemon = candidate(index, group);
                for wanted in &mut daemon.alternatives {
                    wanted.retain(|requirement| !provisioner.chooses(&requirement.key));
                }
                daemons.push(daemon);
            }
        }
        daemons
    }

    /// Whether some pool could launch a node for one pod of the group, spread and affinity aside.
    pub fn has_node_for(&self, snapshot: &Snapshot, group: usize) -> bool {
        let (pod, group) = (candidate(group, &self.groups[group]), &self.groups[group]);
        if group.pinned_to.is_some() || group.volumes.is_some_and(|it| it.reach() == Reach::Node) {
            return false;
        }
        let mut pools = self.left_of_limits(snapshot).into_iter().enumerate();
        pools.any(|(index, left)| self.empty_claims(index, group, &pod, left).is_ok())
    }

    /// A claim in each zone where the pool could launch a node for the pod, with nothing on it yet.
    /// `left` is what remains of the pool's limits.
    pub(super) fn empty_claims(
        &self,
        index: usize,
        group: &PodGroup,
        pod: &Candidate,
        left: Units,
    ) -> Result<Vec<NodeClaim>, NotLaunched> {
        let provisioner = &self.cluster_nodes.provisioners[index];
        let node = self.cluster_nodes.blank_node(provisioner);
        if untolerated_taints(&node, &group.scheduling, false)
            .next()
            .is_some()
        {
            return Err(NotLaunched::Unmatched);
        }
        let mut reason = NotLaunched::Unmatched;
        let mut claims = Vec::new();
        for wanted in &pod.alternatives {
            let Some(choices) = provisioner.labels_for(wanted) else {
                continue;
            };
            if provisioner.offers().is_empty() || needs_unknown_type(provisioner, group) {
                return Err(NotLaunched::UnknownTypes);
            }
            for zone in provisioner.zones(&self.zones, wanted) {
                let mut labels = choices.clone();
                provisioner.add_zone(&mut labels, &zone);
                match self.offers_for(index, wanted, &labels, pod.requests, left) {
                    Ok((offer, offers)) => claims.push(NodeClaim {
                        provisioner: index,
                        probe: probe(&node, &labels, &provisioner.offers()[offer].labels),
                        choices: choices.clone(),
                        labels,
                        offers,
                        offer,
                        requested: Units::default(),
                        pods: Vec::new(),
                    }),
                    Err(other) => reason = reason.max(other),
                }
            }
            if !claims.is_empty() {
                return Ok(claims);
            }
        }
        Err(reason)
    }

    /// The cheapest offer within the limits, and all that hold the pod.
    fn offers_for(
        &self,
        index: usize,
        wanted: &[Requirement],
        labels: &Labels,
        requests: Units,
        left: Units,
    ) -> Result<(usize, Vec<usize>), NotLaunched> {
        let (all, shapes) = (
            self.cluster_nodes.provisioners[index].offers(),
            self.shapes(index),
        );
        let mut offers: Vec<usize> = (0..all.len()).collect();
        offers.retain(|&offer| meets(wanted, labels, &all[offer].labels));
        if offers.is_empty() {
            return Err(NotLaunched::Unmatched);
        }
        offers.retain(|&offer| requests.fits_in(shapes[offer].room));
        if offers.is_empty() {
            return Err(NotLaunched::TooLarge);
        }
        let within_limits = offers
            .iter()
            .find(|&&offer| shapes[offer].capacity.fits_in(left));
        Ok((*within_limits.ok_or(NotLaunched::Limit(index))?, offers))
    }
}

pub(super) fn candidate(index: usize, group: &PodGroup) -> Candidate {
    Candidate {
        group: index,
        requests: Units::of_pod(&group.requests),
        alternatives: alternatives(&group.scheduling),
    }
}

/// It requests something that no type of the catalogue has on that cloud.
fn needs_unknown_type(provisioner: &Provisioner, group: &PodGroup) -> bool {
    let has_gpus = || InstanceType::of(provisioner.spec.provider).any(|known| known.gpus > 0);
    group.requests.iter().any(|(resource, amount)| {
        amount.is_positive()
            && (!RESOURCES.contains(&&**resource) || (resource == GPU && !has_gpus()))
    })
}

/// A node with these labels and endless room, on which the scheduler can check constraints alone.
fn probe(blank: &NodeInfo, of_claim: &Labels, of_type: &Labels) -> Rc<NodeInfo> {
    let mut node = blank.clone();
    node.labels.0.extend_from_slice(&of_claim.0);
    node.labels.0.extend_from_slice(&of_type.0);
    for resource in RESOURCES {
        node.size
            .allocatable
            .set(resource, Quantity::from_units(1 << 50));
    }
    Rc::new(node)
}
