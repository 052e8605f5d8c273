//! The fewest nodes that could be enough, by arithmetic alone. Fewer are never tried.

use super::pods::Pods;
use crate::engine::advise::nodes::Density;
use crate::engine::kube::scheduler::scheduler_units;
use crate::engine::quantity::{Amounts, Key, Quantity};

/// Some groups, and all that they request.
pub struct Load {
    groups: Vec<usize>,
    /// With their number under `pods`.
    pub requests: Amounts,
}

pub struct Bound {
    pub nodes: u64,
    /// The resource that calls for the most nodes.
    pub tightest: Key,
}

impl Load {
    pub fn new(groups: Vec<usize>, pods: &Pods) -> Load {
        let mut requests = Amounts::default();
        for &group in &groups {
            let count = pods.count(group);
            requests.add_all(&pods.groups[group].requests, count);
            requests.add("pods", Quantity::from_units(count.into()));
        }
        Load { groups, requests }
    }

    /// On nodes that each have `free`.
    pub fn bound(&self, free: &Amounts, pods: &Pods) -> Bound {
        // In thousandths of a node, so that the tightest resource shows even on one.
        let (mut most, mut tightest) = (0, Key::from("pods"));
        let mut raise = |needed: u64, each: u64, resource: &Key| {
            let nodes = (u128::from(needed) * 1000).div_ceil(each.max(1).into());
            if nodes > most {
                (most, tightest) = (nodes, resource.clone());
            }
        };
        for (resource, total) in self.requests.iter() {
            let units = |amount| scheduler_units(resource, amount).unsigned_abs();
            raise(units(total), units(free.of(resource)), resource);
        }
        let mut one_a_node = 0;
        for &group in &self.groups {
            let density = Density::of(free, &pods.groups[group].requests);
            raise(pods.count(group), density.pods, &density.limited_by);
            if pods.is_one_a_node(group) {
                one_a_node = pods.count(group).max(one_a_node);
            }
        }
        let by_size = u64::try_from(most.div_ceil(1000)).unwrap_or(u64::MAX);
        Bound {
            nodes: by_size.max(one_a_node),
            tightest,
        }
    }
}

/// The fewest nodes of which `left` remain when the largest of `zones` is lost.
pub fn before_zone_loss(left: u64, zones: u64) -> u64 {
    left.saturating_add(left.div_ceil(zones.saturating_sub(1).max(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zone_takes_its_share_of_the_nodes_rounded_up() {
        for zones in 2..6 {
            for left in 0..30 {
                let fewest = (0..).find(|nodes: &u64| nodes - nodes.div_ceil(zones) >= left);
                assert_eq!(Some(before_zone_loss(left, zones)), fewest);
            }
        }
    }
}
