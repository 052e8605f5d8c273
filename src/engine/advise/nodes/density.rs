//! How pods of one size fill a node, and what they leave that nothing can use.

use crate::engine::kube::placement::Load;
use crate::engine::kube::scheduler::whole;
use crate::engine::quantity::{Amounts, Key, Quantity};

#[derive(Debug, PartialEq)]
pub struct Density {
    pub pods: u64,
    /// The resource that runs out first. It is `pods` for the node's pod slots.
    pub limited_by: Key,
}

impl Density {
    pub fn of(room: &Amounts, requests: &Amounts) -> Density {
        let mut density = Density {
            pods: whole("pods", room.of("pods")).unsigned_abs(),
            limited_by: "pods".into(),
        };
        for (resource, request) in requests.iter().filter(|(_, request)| request.is_positive()) {
            let pods =
                (whole(resource, room.of(resource)) / whole(resource, request)).unsigned_abs();
            if pods <= density.pods {
                density = Density {
                    pods,
                    limited_by: resource.clone(),
                };
            }
        }
        density
    }

    /// None if not even one pod fits.
    pub fn nodes_for(&self, pods: u64) -> Option<u64> {
        (self.pods > 0).then(|| pods.div_ceil(self.pods))
    }
}

/// What is free on a node but of little use: a quarter or more of its CPU or memory, when under a tenth of the other
/// is left, or no pod slot.
pub fn stranded(allocatable: &Amounts, load: &Load) -> Amounts {
    let free = |resource: &str| allocatable.of(resource) - load.totals.requests.of(resource);
    let has_no_slot = Quantity::from_units(load.pods.into()) >= allocatable.of("pods");
    let is_stranded = |(resource, other): &(&str, &str)| {
        let (left, other_left) = (free(resource), free(other));
        left.is_positive()
            && left * 4 >= allocatable.of(resource)
            && (has_no_slot || other_left * 10 < allocatable.of(other))
    };
    [("cpu", "memory"), ("memory", "cpu")]
        .into_iter()
        .filter(is_stranded)
        .map(|(resource, _)| (resource, free(resource)))
        .collect()
}
