//! A pod's requests and limits, as `PodRequests` and `PodLimits` in
//! k8s.io/component-helpers/resource compute them.

use super::resources::{Pod, PodContainer, Resources};
use crate::engine::kube::resource_names::is_pod_level_resource;
use crate::engine::model::{Role, Side};
use crate::engine::quantity::Amounts;

/// The most that the containers need at any one time.
///
/// Regular containers and sidecars run together. Each init container runs alone, but for the
/// sidecars listed before it. An init container of 500m, a sidecar of 100m, an init container of
/// 450m and an app of 200m need max(300, 500, 550) = 550m.
pub fn aggregate(containers: &[PodContainer], side: Side) -> Amounts {
    let mut running = Amounts::default();
    for container in containers {
        if container.role == Role::Regular {
            running.add_all(container.resources.side(side), 1);
        }
    }
    let mut sidecars = Amounts::default();
    let mut starting = Amounts::default();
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

impl Pod {
    /// The containers' aggregate, or pod-level amounts in its place. A LimitRange bounds this.
    pub fn without_overhead(&self) -> Resources {
        let mut resources = Resources::default();
        for side in Side::BOTH {
            let amounts = resources.side_mut(side);
            *amounts = aggregate(&self.containers, side);
            let Some(level) = &self.level else {
                continue;
            };
            for (name, amount) in level.side(side).iter() {
                if is_pod_level_resource(name) {
                    amounts.set(name.clone(), amount);
                }
            }
        }
        resources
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
