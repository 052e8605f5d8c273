//! The pod formula: the twin of `PodRequests` and `PodLimits` in k8s.io/component-helpers/resource.

use super::{Pod, PodContainer, Resources};
use crate::engine::model::{Role, Side};
use crate::engine::quantity::Amounts;

/// The most that the containers need at any one time.
///
/// Regular containers and sidecars run together. Each init container runs alone, but for the sidecars listed before it:
/// with inits of 500m, a sidecar of 100m, 450m, and an app of 200m, it is max(300, 500, 550) = 550m.
pub fn aggregate(containers: &[PodContainer], side: Side) -> Amounts {
    let (mut running, mut sidecars, mut starting) =
        (Amounts::default(), Amounts::default(), Amounts::default());
    for container in containers
        .iter()
        .filter(|container| container.role == Role::Regular)
    {
        running.add_all(container.resources.side(side), 1);
    }
    for container in containers {
        let own = container.resources.side(side);
        match container.role {
            Role::Regular => {}
            Role::Sidecar => {
                running.add_all(own, 1);
                sidecars.add_all(own, 1);
            }
            Role::Init => {
                let mut with_sidecars = own.clone();
                with_sidecars.add_all(&sidecars, 1);
                starting.raise_to(&with_sidecars);
            }
        }
    }
    running.raise_to(&starting);
    running
}

pub fn is_pod_level_resource(name: &str) -> bool {
    matches!(name, "cpu" | "memory") || name.starts_with("hugepages-")
}

impl Pod {
    /// The containers' aggregate, with pod-level amounts in place of theirs. A LimitRange judges this.
    pub fn without_overhead(&self) -> Resources {
        let [requests, limits] = Side::BOTH.map(|side| {
            let mut amounts = aggregate(&self.containers, side);
            let level = self.level.iter().flat_map(|level| level.side(side).iter());
            level
                .filter(|(name, _)| is_pod_level_resource(name))
                .for_each(|(name, amount)| amounts.set(name.clone(), amount));
            amounts
        });
        Resources { requests, limits }
    }

    /// Overhead is added to every request, but only to a limit that is not 0.
    pub fn with_overhead(&self) -> Resources {
        let mut resources = self.without_overhead();
        resources.requests.add_all(&self.overhead, 1);
        for (name, amount) in self.overhead.iter() {
            if resources.limits.of(name).is_positive() {
                resources.limits.add(name.clone(), amount);
            }
        }
        resources
    }
}
