//! How pods of one size fill a node, and what they leave that nothing can use.

use crate::engine::kube::placement::Load;
use crate::engine::kube::scheduler::scheduler_units;
use crate::engine::quantity::{Amounts, Key, Quantity};

#[derive(Debug, PartialEq)]
pub struct Density {
    pub pods: u64,
    /// The resource that runs out first. It is `pods` for the node's pod slots.
    pub limited_by: Key,
}

impl Density {
    pub fn of(allocatable: &Amounts, requests: &Amounts) -> Density {
        let available = |resource: &str| scheduler_units(resource, allocatable.of(resource));
        let mut density = Density {
            pods: available("pods").unsigned_abs(),
            limited_by: "pods".into(),
        };
        for (resource, request) in requests.iter() {
            if let Some(pods) = available(resource).checked_div(scheduler_units(resource, request))
                && pods.unsigned_abs() <= density.pods
            {
                density = Density {
                    pods: pods.unsigned_abs(),
                    limited_by: resource.clone(),
                };
            }
        }
        density
    }

    /// None if not even one pod fits.
    pub fn nodes_for(&self, pods: u64) -> Option<u64> {
        if self.pods == 0 {
            return None;
        }
        Some(pods.div_ceil(self.pods))
    }
}

/// What is free on a node but of little use: a quarter or more of its CPU or memory, when under a
/// tenth of the other is left, or no pod slot.
pub fn stranded(allocatable: &Amounts, load: &Load) -> Amounts {
    let free = |resource: &str| allocatable.of(resource) - load.totals.requests.of(resource);
    let has_no_slot = Quantity::from_units(load.pods.into()) >= allocatable.of("pods");
    let mut stranded = Amounts::default();
    for (resource, other) in [("cpu", "memory"), ("memory", "cpu")] {
        let left = free(resource);
        let has_plenty = left.is_positive() && left * 4 >= allocatable.of(resource);
        let other_is_spent = free(other) * 10 < allocatable.of(other);
        if has_plenty && (has_no_slot || other_is_spent) {
            stranded.set(resource, left);
        }
    }
    stranded
}
