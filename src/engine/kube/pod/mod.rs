//! A pod as the API server stores it.

mod effective;
pub mod mesh;
mod qos;

use std::rc::Rc;

pub use effective::{aggregate, is_pod_level_resource};
pub use qos::{QosMismatch, qos_class, qos_mismatches};

use crate::engine::model::{Object, Qos, Requirements, Role, RuntimeClass, Side};
use crate::engine::quantity::{Amounts, Key, Quantity};

#[derive(Clone, Debug, Default)]
pub struct Pod {
    /// Init containers and sidecars in their order, then the regular ones.
    pub containers: Vec<PodContainer>,
    /// Pod-level `spec.resources`.
    pub level: Option<Resources>,
    pub overhead: Amounts,
    /// What the scheduler and a quota count for the whole pod. A missing limit adds 0: see [`Pod::is_bounded`].
    pub effective: Resources,
    pub qos: Qos,
    /// The one that it names, or else the global default.
    pub priority_class: Option<String>,
    pub priority: i64,
    pub runtime_class: Option<Rc<RuntimeClass>>,
}

#[derive(Clone, Debug, Default)]
pub struct PodContainer {
    pub name: String,
    pub role: Role,
    /// Its index among the template's containers, unless admission added it.
    pub written: Option<usize>,
    pub resources: Resources,
    /// The amounts that it has without having written them.
    pub defaulted: Vec<Defaulted>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Resources {
    pub requests: Amounts,
    pub limits: Amounts,
}

#[derive(Clone, Debug)]
pub struct Defaulted {
    pub side: Side,
    pub resource: Key,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Origin {
    /// The API server copies a limit to a missing request.
    OwnLimit,
    LimitRange(Rc<Object>),
    /// One of the workload's pods in a dump has it.
    LivePod,
}

impl Resources {
    pub fn of(written: &Requirements) -> Resources {
        Resources {
            requests: written.requests.amounts(),
            limits: written.limits.amounts(),
        }
    }

    pub fn side(&self, side: Side) -> &Amounts {
        match side {
            Side::Requests => &self.requests,
            Side::Limits => &self.limits,
        }
    }

    pub fn side_mut(&mut self, side: Side) -> &mut Amounts {
        match side {
            Side::Requests => &mut self.requests,
            Side::Limits => &mut self.limits,
        }
    }

    /// The amount, unless it is absent or 0, which QoS and the kernel treat alike.
    pub fn positive(&self, side: Side, resource: &str) -> Option<Quantity> {
        self.side(side)
            .get(resource)
            .filter(|amount| amount.is_positive())
    }
}

impl PodContainer {
    /// Gives it each of `amounts` that it has no key for.
    pub fn fill(&mut self, side: Side, amounts: &Amounts, origin: &Origin) {
        for (resource, amount) in amounts.iter() {
            if !self.resources.side(side).has(resource) {
                self.resources.side_mut(side).set(resource.clone(), amount);
                self.defaulted.push(Defaulted {
                    side,
                    resource: resource.clone(),
                    origin: origin.clone(),
                });
            }
        }
    }

    /// None if it wrote the amount itself, or has none.
    pub fn origin(&self, side: Side, resource: &str) -> Option<&Origin> {
        self.defaulted
            .iter()
            .find(|own| own.side == side && own.resource == resource)
            .map(|own| &own.origin)
    }
}

impl Pod {
    /// Something caps the pod's use of `resource`: a pod-level limit, or a limit on every container.
    pub fn is_bounded(&self, resource: &str) -> bool {
        self.lacking(Side::Limits, resource).next().is_none()
    }

    /// The indices of the containers with no positive amount, unless a pod-level one stands in for theirs.
    pub fn lacking(&self, side: Side, resource: &str) -> impl Iterator<Item = usize> {
        let is_covered = self
            .level
            .as_ref()
            .is_some_and(|level| level.positive(side, resource).is_some());
        (0..self.containers.len()).filter(move |&at| {
            !is_covered
                && self.containers[at]
                    .resources
                    .positive(side, resource)
                    .is_none()
        })
    }

    /// It sets some pod-level amount, which excuses its containers from a quota's "must specify".
    pub fn has_level_resources(&self) -> bool {
        self.level
            .as_ref()
            .is_some_and(|level| !level.requests.is_empty() || !level.limits.is_empty())
    }
}
