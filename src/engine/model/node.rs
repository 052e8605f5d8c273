//! Machines, one by one or as pools.

use serde::{Deserialize, Serialize};

use super::ResourceList;

/// A Node. Its name and labels are in its `Meta`.
#[derive(Clone, Debug, Default, Hash)]
pub struct Node {
    pub capacity: ResourceList,
    /// If it is empty, the capacity stands in.
    pub allocatable: ResourceList,
    pub taints: Vec<Taint>,
    /// It is cordoned.
    pub unschedulable: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Taint {
    pub key: String,
    pub value: String,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    NoSchedule,
    PreferNoSchedule,
    NoExecute,
}

impl Effect {
    pub fn parse(name: &str) -> Option<Effect> {
        [
            Effect::NoSchedule,
            Effect::PreferNoSchedule,
            Effect::NoExecute,
        ]
        .into_iter()
        .find(|own| own.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Effect::NoSchedule => "NoSchedule",
            Effect::PreferNoSchedule => "PreferNoSchedule",
            Effect::NoExecute => "NoExecute",
        }
    }
}

impl Taint {
    /// Reads kubectl's notation: `key=value:Effect` or `key:Effect`.
    pub fn parse(text: &str) -> Option<Taint> {
        let (pair, effect) = text.rsplit_once(':')?;
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        let taint = Taint {
            key: key.to_owned(),
            value: value.to_owned(),
            effect: Effect::parse(effect)?,
        };
        (!key.is_empty()).then_some(taint)
    }

    /// It keeps out pods that do not tolerate it, and does not merely discourage them.
    pub fn is_hard(&self) -> bool {
        self.effect != Effect::PreferNoSchedule
    }
}

impl std::fmt::Display for Taint {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let equals = if self.value.is_empty() { "" } else { "=" };
        write!(
            out,
            "{}{equals}{}:{}",
            self.key,
            self.value,
            self.effect.name()
        )
    }
}

/// Identical nodes, described in short. Every field is text as it was typed, and an empty one takes its default.
///
/// A pool with no size only puts a price on the pasted Nodes of the pool with the same name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Pool {
    pub name: String,
    /// A known type, or empty for the size in `cpu` and `memory`.
    pub instance_type: String,
    pub cpu: String,
    pub memory: String,
    pub gpus: String,
    pub disk: String,
    /// Whose reservations apply: `eks`, `gke`, `aks` or `none`. It defaults to the instance type's.
    pub provider: String,
    pub max_pods: String,
    pub count: String,
    /// A number, or names with commas between them.
    pub zones: String,
    /// `key=value`, with commas between them.
    pub labels: String,
    /// `key=value:Effect`, with commas between them.
    pub taints: String,
    pub spot: bool,
    /// Per node and hour, on demand.
    pub price: String,
    /// Per node and hour, as Spot.
    pub spot_price: String,
}

/// A text field of a [`Pool`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PoolField {
    Name,
    InstanceType,
    Cpu,
    Memory,
    Gpus,
    Disk,
    Provider,
    MaxPods,
    Count,
    Zones,
    Labels,
    Taints,
    Price,
    SpotPrice,
}

impl Pool {
    /// Each text field of its `spec`, and its key there.
    pub const FIELDS: [(PoolField, &str); 13] = [
        (PoolField::InstanceType, "instanceType"),
        (PoolField::Cpu, "cpu"),
        (PoolField::Memory, "memory"),
        (PoolField::Gpus, "gpus"),
        (PoolField::Disk, "disk"),
        (PoolField::Provider, "provider"),
        (PoolField::MaxPods, "maxPods"),
        (PoolField::Count, "count"),
        (PoolField::Zones, "zones"),
        (PoolField::Labels, "labels"),
        (PoolField::Taints, "taints"),
        (PoolField::Price, "price"),
        (PoolField::SpotPrice, "spotPrice"),
    ];

    pub fn field_mut(&mut self, field: PoolField) -> &mut String {
        match field {
            PoolField::Name => &mut self.name,
            PoolField::InstanceType => &mut self.instance_type,
            PoolField::Cpu => &mut self.cpu,
            PoolField::Memory => &mut self.memory,
            PoolField::Gpus => &mut self.gpus,
            PoolField::Disk => &mut self.disk,
            PoolField::Provider => &mut self.provider,
            PoolField::MaxPods => &mut self.max_pods,
            PoolField::Count => &mut self.count,
            PoolField::Zones => &mut self.zones,
            PoolField::Labels => &mut self.labels,
            PoolField::Taints => &mut self.taints,
            PoolField::Price => &mut self.price,
            PoolField::SpotPrice => &mut self.spot_price,
        }
    }
}
