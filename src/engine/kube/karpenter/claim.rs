//! A node that is yet to be launched, whose type is open while pods are added to it.

use std::array;
use std::rc::Rc;

use super::selection::meets;
use crate::engine::kube::nodes::{DISK, GPU, HOSTNAME, NodeInfo, Provisioner};
use crate::engine::kube::scheduler::scheduler_units;
use crate::engine::model::{Labels, Requirement};
use crate::engine::quantity::Amounts;

/// All that the types of the catalogue have. A pool's limits may also count `nodes`.
pub const RESOURCES: [&str; 6] = ["cpu", "memory", DISK, GPU, "pods", "nodes"];

/// Amounts of [`RESOURCES`] in the scheduler's units, which compare fast over hundreds of types.
#[derive(Clone, Copy, Default)]
pub struct Units([i64; RESOURCES.len()]);

impl Units {
    pub fn of(amounts: &Amounts) -> Units {
        Units(RESOURCES.map(|name| scheduler_units(name, amounts.of(name))))
    }

    /// With its slot.
    pub fn of_pod(requests: &Amounts) -> Units {
        let [cpu, memory, disk, gpus, ..] = Units::of(requests).0;
        Units([cpu, memory, disk, gpus, 1, 0])
    }

    /// What a node counts for against its pool's limits.
    pub fn of_node(capacity: &Amounts) -> Units {
        let [cpu, memory, disk, gpus, pods, _] = Units::of(capacity).0;
        Units([cpu, memory, disk, gpus, pods, 1])
    }

    /// What is not listed has no limit.
    pub fn of_limits(limits: &Amounts) -> Units {
        let limit = |name| limits.get(name).map(|it| scheduler_units(name, it));
        Units(RESOURCES.map(|name| limit(name).unwrap_or(i64::MAX)))
    }

    pub fn plus(self, other: Units) -> Units {
        Units(array::from_fn(|index| {
            self.0[index].saturating_add(other.0[index])
        }))
    }

    pub fn minus(self, other: Units) -> Units {
        Units(array::from_fn(|index| {
            self.0[index].saturating_sub(other.0[index])
        }))
    }

    pub fn fits_in(self, room: Units) -> bool {
        self.0.iter().zip(room.0).all(|(own, room)| *own <= room)
    }
}

/// One of a pool's offers, in units.
pub struct Shape {
    pub capacity: Units,
    /// What is allocatable, less the agents and the DaemonSets.
    pub room: Units,
}

#[derive(Clone)]
pub struct NodeClaim {
    pub provisioner: usize,
    /// What Karpenter chose for it besides the type and the zone.
    pub choices: Labels,
    /// It has no end of room, and stands for the node in the scheduler.
    pub probe: Rc<NodeInfo>,
    /// The indices of the offers that may still do, the cheapest first.
    pub offers: Vec<usize>,
    /// The cheapest that holds its pods within the pool's limits.
    pub offer: usize,
    pub requested: Units,
    /// Each group with pods on it, and how many.
    pub pods: Vec<(usize, u64)>,
    /// Its labels less those of the type.
    pub labels: Labels,
}

/// One pod that is to be added to a claim.
pub struct Candidate {
    pub group: usize,
    pub requests: Units,
    pub alternatives: Vec<Vec<Requirement>>,
}

impl NodeClaim {
    /// A copy with a host name of its own, which a space keeps apart from any real node's.
    pub fn on_host(&self, number: usize) -> NodeClaim {
        let mut copy = self.clone();
        let labels = &mut Rc::make_mut(&mut copy.probe).labels.0;
        labels.push((HOSTNAME.to_owned(), format!("claim {number}")));
        copy
    }

    /// Adds the pod, on a larger type if need be. `left` is what remains of the pool's limits.
    pub fn add(
        &mut self,
        pod: &Candidate,
        provisioner: &Provisioner,
        shapes: &[Shape],
        left: &mut Units,
    ) -> bool {
        let requested = self.requested.plus(pod.requests);
        let available = match self.pods[..] {
            [] => *left,
            _ => left.plus(shapes[self.offer].capacity),
        };
        let holds_pods = |offer: usize| {
            let of_type = &provisioner.offers()[offer].labels;
            requested.fits_in(shapes[offer].room)
                && pod
                    .alternatives
                    .iter()
                    .any(|it| meets(it, &self.labels, of_type))
        };
        let will_do =
            |&offer: &usize| shapes[offer].capacity.fits_in(available) && holds_pods(offer);
        let mut current_first = [self.offer].into_iter().chain(self.offers.iter().copied());
        let Some(offer) = current_first.find(will_do) else {
            return false;
        };
        let is_new_here = self
            .pods
            .last()
            .is_none_or(|(group, _)| *group != pod.group);
        let is_choosy = pod.alternatives.iter().any(|wanted| !wanted.is_empty());
        if offer != self.offer || (is_new_here && is_choosy) {
            self.offers.retain(|&offer| holds_pods(offer));
        }
        match self.pods.last_mut() {
            Some((_, pods)) if !is_new_here => *pods += 1,
            _ => self.pods.push((pod.group, 1)),
        }
        (self.offer, self.requested) = (offer, requested);
        *left = available.minus(shapes[offer].capacity);
        true
    }
}
