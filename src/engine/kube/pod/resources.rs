//! A pod and its containers, with their requests and limits.

use std::rc::Rc;

use crate::engine::model::{Object, Qos, Requirements, Role, RuntimeClass, Side, Unsized};
use crate::engine::quantity::{Amounts, Key, Quantity};

#[derive(Clone, Debug, Default)]
pub struct Pod {
    /// Init containers and sidecars in their order, then the regular ones.
    pub containers: Vec<PodContainer>,
    /// Pod-level `spec.resources`.
    pub level: Option<Resources>,
    /// The pod-level amounts that are written, but cannot be read.
    pub unknown: Vec<(Side, Key)>,
    pub overhead: Amounts,
    /// What the scheduler and a quota count for the whole pod. A missing limit adds 0: see
    /// [`Pod::is_bounded`].
    pub effective: Resources,
    pub qos: Qos,
    /// The one that it names, or else the global default.
    pub priority_class: Option<String>,
    pub priority: i64,
    pub runtime_class: Option<Rc<RuntimeClass>>,
    /// A webhook would add containers that are not among its own.
    pub unknown_injection: Option<Unsized>,
}

#[derive(Clone, Debug, Default)]
pub struct PodContainer {
    pub name: String,
    pub role: Role,
    /// Its index among the template's containers, unless admission added it.
    pub written: Option<usize>,
    /// The webhook that adds it, or sizes it.
    pub added_by: Option<String>,
    pub resources: Resources,
    /// The amounts that it has without having written them.
    pub defaulted: Vec<Defaulted>,
    /// The amounts that are written, but cannot be read. No default stands in for them.
    pub unknown: Vec<(Side, Key)>,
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
            let is_unknown = self
                .unknown
                .iter()
                .any(|(own_side, name)| *own_side == side && name == resource);
            if !self.resources.side(side).has(resource) && !is_unknown {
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
    /// Something caps the pod's use of `resource`: a pod-level limit, or a limit on every
    /// container.
    pub fn is_bounded(&self, resource: &str) -> bool {
        self.lacking(Side::Limits, resource).next().is_none()
    }

    /// The indices of the containers with no positive amount, unless the pod has one of its own.
    pub fn lacking(&self, side: Side, resource: &str) -> impl Iterator<Item = usize> {
        let is_set = move |resources: &Resources| resources.positive(side, resource).is_some();
        let is_set_for_pod = self.level.as_ref().is_some_and(is_set);
        (0..self.containers.len())
            .filter(move |&index| !is_set_for_pod && !is_set(&self.containers[index].resources))
    }

    /// A container's resources, or without one the pod-level resources.
    pub fn resources_of(&self, container: Option<usize>) -> Option<&Resources> {
        match container {
            Some(index) => Some(&self.containers.get(index)?.resources),
            None => self.level.as_ref(),
        }
    }

    pub fn has_container(&self, name: &str) -> bool {
        self.containers.iter().any(|own| own.name == name)
    }

    /// How many of its containers stand under `initContainers`.
    pub fn init_container_count(&self) -> usize {
        self.containers
            .iter()
            .filter(|container| container.role != Role::Regular)
            .count()
    }

    /// It sets some pod-level amount, which excuses its containers from a quota's "must specify".
    pub fn has_level_resources(&self) -> bool {
        self.level
            .as_ref()
            .is_some_and(|level| !level.requests.is_empty() || !level.limits.is_empty())
    }
}
