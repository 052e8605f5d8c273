//! A pool of identical nodes, described in short: as text, and as what that text means.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::node::Taint;
use crate::engine::quantity::{Amounts, Quantity};

/// The most nodes that Kubernetes supports, and so the most that one pool may be given.
pub const MAX_NODES: usize = 5000;
/// The most agents that one pool may be given.
const MAX_AGENTS: usize = 100;

/// A pool with its fields parsed. Nodes and prices fail apart, so a bad price loses no node.
#[derive(Clone, Debug, Hash)]
pub struct PoolSpec {
    /// Empty if it was not given.
    pub name: String,
    /// None for a pool that only puts a price on the pasted Nodes of the pool with the same name.
    pub nodes: Result<Option<PoolNodes>, PoolField>,
    pub spot: bool,
    pub prices: Result<Prices, PoolField>,
}

impl PoolSpec {
    /// As it was written, known or not.
    pub fn instance_type(&self) -> Option<&str> {
        match &self.nodes.as_ref().ok()?.as_ref()?.machine {
            Machine::InstanceType(name) => Some(name),
            Machine::Custom { .. } => None,
        }
    }
}

#[derive(Clone, Debug, Hash)]
pub struct PoolNodes {
    pub machine: Machine,
    /// Whose reservations apply. Without one, the instance type's.
    pub provider: Option<Provider>,
    pub max_pods: Option<u32>,
    pub disk: Option<Quantity>,
    /// Without a number, the instance type's.
    pub gpus: Option<u32>,
    pub count: usize,
    pub zones: Vec<String>,
    pub labels: Vec<(String, String)>,
    pub taints: Vec<Taint>,
    /// Without a list, the provider's.
    pub agents: Option<Vec<Agent>>,
}

/// A pod that each node of a pool runs, and that is no workload of the input.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Agent {
    pub name: String,
    pub requests: Amounts,
}

impl Agent {
    /// Stands for a list with no agent in it, where an empty text would mean the provider's.
    pub const NONE: &str = "none";

    /// Items are `name=cpu/memory` or `name=cpu`.
    pub fn parse_list(text: &str) -> Option<Vec<Agent>> {
        if text.eq_ignore_ascii_case(Agent::NONE) {
            return Some(Vec::new());
        }
        list(text, Agent::parse).filter(|agents| agents.len() <= MAX_AGENTS)
    }

    fn parse(text: &str) -> Option<Agent> {
        let (name, amounts) = label(text)?;
        let (cpu, memory) = amounts.split_once('/').unwrap_or((&amounts, "0"));
        let mut requests = Amounts::default();
        if cpu != "0" {
            requests.set("cpu", amount(cpu)?);
        }
        if memory != "0" {
            requests.set("memory", bytes(memory)?);
        }
        Some(Agent { name, requests })
    }
}

#[derive(Clone, Debug, Hash)]
pub enum Machine {
    InstanceType(String),
    /// The memory is what the kernel reports.
    Custom {
        cpu: Quantity,
        memory: Quantity,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Provider {
    /// A kubelet with its defaults, which reserves nothing.
    #[default]
    None,
    Eks,
    Gke,
    Aks,
}

impl Provider {
    pub const ALL: [Provider; 4] = [Provider::Eks, Provider::Gke, Provider::Aks, Provider::None];

    pub fn named(key: &str) -> Option<Provider> {
        let mut all = Provider::ALL.into_iter();
        all.find(|provider| provider.key().eq_ignore_ascii_case(key))
    }

    pub fn key(self) -> &'static str {
        match self {
            Provider::None => "none",
            Provider::Eks => "eks",
            Provider::Gke => "gke",
            Provider::Aks => "aks",
        }
    }
}

/// Per node and hour.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Prices {
    pub on_demand: Option<Quantity>,
    pub spot: Option<Quantity>,
}

/// A pool as it is typed, in the page's form or in a `NodePool`. An empty field takes its default.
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
    /// `name=cpu/memory`, with commas between them, or `none`. It defaults to the provider's.
    pub agents: String,
    pub spot: bool,
    /// Per node and hour, on demand.
    pub price: String,
    /// Per node and hour, as Spot.
    pub spot_price: String,
}

/// A text field of a [`Pool`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    Agents,
    Price,
    SpotPrice,
}

impl Pool {
    /// Each text field of its `spec`, and its key there.
    pub const FIELDS: [(PoolField, &str); 14] = [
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
        (PoolField::Agents, "agents"),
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
            PoolField::Agents => &mut self.agents,
            PoolField::Price => &mut self.price,
            PoolField::SpotPrice => &mut self.spot_price,
        }
    }

    /// It only puts a price on the pool of the same name.
    pub fn is_price_tag(&self) -> bool {
        let about_nodes = [
            &self.instance_type,
            &self.cpu,
            &self.memory,
            &self.provider,
            &self.count,
        ];
        about_nodes.iter().all(|text| text.trim().is_empty())
    }

    pub fn parse(&self) -> PoolSpec {
        PoolSpec {
            name: self.name.trim().to_owned(),
            nodes: if self.is_price_tag() {
                Ok(None)
            } else {
                self.parse_nodes().map(Some)
            },
            spot: self.spot,
            prices: self.parse_prices(),
        }
    }

    /// The error is the first field that cannot be understood.
    pub fn parse_nodes(&self) -> Result<PoolNodes, PoolField> {
        let machine = match self.instance_type.trim() {
            "" => Machine::Custom {
                cpu: amount(self.cpu.trim()).ok_or(PoolField::Cpu)?,
                memory: bytes(self.memory.trim()).ok_or(PoolField::Memory)?,
            },
            name => Machine::InstanceType(name.to_owned()),
        };
        let whole = |text: &str| text.parse::<u32>().ok();
        let count = |text: &str| number_in(text, 0..=MAX_NODES);
        Ok(PoolNodes {
            machine,
            provider: optional(&self.provider, PoolField::Provider, Provider::named)?,
            max_pods: optional(&self.max_pods, PoolField::MaxPods, whole)?,
            disk: optional(&self.disk, PoolField::Disk, bytes)?,
            gpus: optional(&self.gpus, PoolField::Gpus, whole)?,
            count: optional(&self.count, PoolField::Count, count)?.unwrap_or(1),
            taints: list(&self.taints, Taint::parse).ok_or(PoolField::Taints)?,
            labels: list(&self.labels, label).ok_or(PoolField::Labels)?,
            zones: zones(self.zones.trim()).ok_or(PoolField::Zones)?,
            agents: optional(&self.agents, PoolField::Agents, Agent::parse_list)?,
        })
    }

    fn parse_prices(&self) -> Result<Prices, PoolField> {
        Ok(Prices {
            on_demand: optional(&self.price, PoolField::Price, parse_price)?,
            spot: optional(&self.spot_price, PoolField::SpotPrice, parse_price)?,
        })
    }
}

fn optional<T>(
    text: &str,
    field: PoolField,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, PoolField> {
    match text.trim() {
        "" => Ok(None),
        text => parse(text).map(Some).ok_or(field),
    }
}

fn list<T>(text: &str, parse: impl Fn(&str) -> Option<T>) -> Option<Vec<T>> {
    let items = text.split([',', ' ', '\n']).filter(|item| !item.is_empty());
    items.map(parse).collect()
}

fn number_in(text: &str, range: RangeInclusive<usize>) -> Option<usize> {
    text.parse().ok().filter(|number| range.contains(number))
}

fn label(text: &str) -> Option<(String, String)> {
    match text.split_once('=')? {
        ("", _) => None,
        (key, value) => Some((key.to_owned(), value.to_owned())),
    }
}

/// Names, or a number of zones that are named by letter.
fn zones(text: &str) -> Option<Vec<String>> {
    if text.contains(|c: char| c.is_ascii_alphabetic() || !c.is_ascii()) {
        return list(text, |name| Some(name.to_owned()));
    }
    let count = if text.is_empty() {
        1
    } else {
        number_in(text, 0..=26)?
    };
    Some(lettered_zones().take(count).collect())
}

/// What zones are called whose real names are not known.
pub fn lettered_zones() -> impl Iterator<Item = String> {
    ('a'..='z').map(|letter| format!("zone-{letter}"))
}

pub fn is_lettered_zone(name: &str) -> bool {
    name.strip_prefix("zone-")
        .is_some_and(|rest| rest.len() == 1)
}

fn amount(text: &str) -> Option<Quantity> {
    let amount: Quantity = text.parse().ok()?;
    if !amount.is_positive() || amount.overflows_kubernetes() {
        return None;
    }
    Some(amount.stored())
}

/// `16` is more likely a slip for `16Gi` than a machine with sixteen bytes.
fn bytes(text: &str) -> Option<Quantity> {
    amount(text).filter(|bytes| *bytes >= Quantity::from_mebibytes(1))
}

/// Takes a currency sign, and a decimal comma.
pub fn parse_price(text: &str) -> Option<Quantity> {
    let digits = text
        .trim_matches(['$', '€', '£', '¥', ' '])
        .replace(',', ".");
    let is_plain = digits
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b'.');
    if !is_plain || digits.len() >= 20 {
        return None;
    }
    digits.parse().ok()
}
