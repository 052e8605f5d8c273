//! From the short description of a pool to its nodes.

use super::instances::{InstanceType, Provider, Size};
use super::{INSTANCE_TYPE, MAX_NODES, NodeInfo, NodePool, Prices};
use crate::engine::model::{Labels, Pool, PoolField, Taint};
use crate::engine::quantity::Quantity;

const GPU: &str = "nvidia.com/gpu";
const AKS_SPOT: (&str, &str) = ("kubernetes.azure.com/scalesetpriority", "spot");

impl Pool {
    /// It only puts a price on the pool of the same name.
    pub fn is_price_tag(&self) -> bool {
        [
            &self.instance_type,
            &self.cpu,
            &self.memory,
            &self.provider,
            &self.count,
        ]
        .iter()
        .all(|text| given(text).is_none())
    }

    /// The first field that cannot be understood.
    pub fn fault(&self) -> Option<PoolField> {
        if self.is_price_tag() {
            self.prices().err()
        } else {
            self.describe(String::new(), 0).err()
        }
    }

    pub(super) fn prices(&self) -> Result<Prices, PoolField> {
        let (on_demand, spot) = (
            price(&self.price, PoolField::Price)?,
            price(&self.spot_price, PoolField::SpotPrice)?,
        );
        Ok(Prices { on_demand, spot })
    }

    /// The size of one of its nodes.
    pub fn size(&self) -> Result<Size, PoolField> {
        let (known, provider) = self.make()?;
        let mut hardware = match known {
            Some(known) => known.hardware(),
            None => provider.custom(
                amount(&self.cpu, PoolField::Cpu)?.ok_or(PoolField::Cpu)?,
                bytes(&self.memory, PoolField::Memory)?.ok_or(PoolField::Memory)?,
            ),
        };
        hardware.max_pods =
            number(&self.max_pods, u32::MAX, PoolField::MaxPods)?.unwrap_or(hardware.max_pods);
        hardware.disk = bytes(&self.disk, PoolField::Disk)?.unwrap_or(hardware.disk);
        let mut size = provider.size(&hardware);
        if let Some(gpus) = number(&self.gpus, u32::MAX, PoolField::Gpus)?.filter(|gpus| *gpus > 0)
        {
            size.capacity.set(GPU, Quantity::from_units(gpus.into()));
            size.allocatable.set(GPU, Quantity::from_units(gpus.into()));
        }
        Ok(size)
    }

    /// The pool without its members, and how many it is to have.
    pub(super) fn describe(
        &self,
        name: String,
        index: usize,
    ) -> Result<(NodePool, usize), PoolField> {
        let (known, provider) = self.make()?;
        let size = self.size()?;
        let count = number(&self.count, MAX_NODES as u32, PoolField::Count)?.unwrap_or(1);
        let mut taints: Vec<Taint> = items(&self.taints)
            .map(Taint::parse)
            .collect::<Option<_>>()
            .ok_or(PoolField::Taints)?;
        if self.spot && provider == Provider::Aks {
            taints.extend(Taint::parse(&format!(
                "{}={}:NoSchedule",
                AKS_SPOT.0, AKS_SPOT.1
            )));
        }
        let labels = self.labels(&name, known, provider)?;
        let template = NodeInfo {
            labels,
            taints,
            size,
            pool: index,
            ..NodeInfo::default()
        };
        let pool = NodePool {
            name,
            zones: self.zone_names()?,
            spot: self.spot,
            prices: self.prices()?,
            description: Some(self.clone()),
            members: Vec::new(),
            template,
        };
        Ok((pool, count as usize))
    }

    fn make(&self) -> Result<(Option<&'static InstanceType>, Provider), PoolField> {
        let known = given(&self.instance_type)
            .map(|name| InstanceType::named(name).ok_or(PoolField::InstanceType));
        let known = known.transpose()?;
        let Some(key) = given(&self.provider) else {
            return Ok((known, known.map_or(Provider::None, |known| known.provider)));
        };
        let provider = Provider::ALL
            .into_iter()
            .find(|provider| provider.key().eq_ignore_ascii_case(key));
        Ok((known, provider.ok_or(PoolField::Provider)?))
    }

    /// Those that were typed, and then those that the kubelet and the provider would add.
    fn labels(
        &self,
        name: &str,
        known: Option<&InstanceType>,
        provider: Provider,
    ) -> Result<Labels, PoolField> {
        let typed = items(&self.labels)
            .map(|label| label.split_once('=').filter(|(key, _)| !key.is_empty()));
        let mut labels: Vec<(&str, &str)> =
            typed.collect::<Option<_>>().ok_or(PoolField::Labels)?;
        let architecture = known.map_or("amd64", InstanceType::architecture);
        labels.extend([
            ("kubernetes.io/os", "linux"),
            ("kubernetes.io/arch", architecture),
        ]);
        labels.extend(known.map(|known| (INSTANCE_TYPE, known.name)));
        // Deprecated, but nodes still get them and older manifests still select on them.
        labels.extend([
            ("beta.kubernetes.io/os", "linux"),
            ("beta.kubernetes.io/arch", architecture),
        ]);
        labels.extend(known.map(|known| ("beta.kubernetes.io/instance-type", known.name)));
        let (pool_key, capacity_type) = match provider {
            Provider::Eks => {
                let capacity_type = if self.spot { "SPOT" } else { "ON_DEMAND" };
                (
                    "eks.amazonaws.com/nodegroup",
                    Some(("eks.amazonaws.com/capacityType", capacity_type)),
                )
            }
            Provider::Gke => (
                "cloud.google.com/gke-nodepool",
                self.spot.then_some(("cloud.google.com/gke-spot", "true")),
            ),
            Provider::Aks => (
                "kubernetes.azure.com/agentpool",
                self.spot.then_some(AKS_SPOT),
            ),
            Provider::None => ("pool", None),
        };
        labels.push((pool_key, name));
        labels.extend(capacity_type);
        Ok(Labels(
            labels
                .into_iter()
                .map(|(key, value)| (key.to_owned(), value.to_owned()))
                .collect(),
        ))
    }

    fn zone_names(&self) -> Result<Vec<String>, PoolField> {
        if self
            .zones
            .contains(|c: char| c.is_ascii_alphabetic() || !c.is_ascii())
        {
            return Ok(items(&self.zones).map(str::to_owned).collect());
        }
        let count = number(&self.zones, 26, PoolField::Zones)?.unwrap_or(1);
        Ok(('a'..='z')
            .take(count as usize)
            .map(|letter| format!("zone-{letter}"))
            .collect())
    }
}

fn given(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ', '\n']).filter(|item| !item.is_empty())
}

fn number(text: &str, most: u32, field: PoolField) -> Result<Option<u32>, PoolField> {
    given(text)
        .map(|text| {
            text.parse()
                .ok()
                .filter(|number| *number <= most)
                .ok_or(field)
        })
        .transpose()
}

fn amount(text: &str, field: PoolField) -> Result<Option<Quantity>, PoolField> {
    let is_sound = |amount: &Quantity| amount.is_positive() && !amount.overflows_kubernetes();
    given(text)
        .map(|text| {
            text.parse()
                .ok()
                .filter(is_sound)
                .map(Quantity::stored)
                .ok_or(field)
        })
        .transpose()
}

/// `16` is more likely a slip for `16Gi` than a machine with sixteen bytes.
fn bytes(text: &str, field: PoolField) -> Result<Option<Quantity>, PoolField> {
    let bytes = amount(text, field)?;
    if bytes.is_some_and(|bytes| bytes < Quantity::from_mebibytes(1)) {
        Err(field)
    } else {
        Ok(bytes)
    }
}

/// Takes a currency sign, and a decimal comma.
fn price(text: &str, field: PoolField) -> Result<Option<Quantity>, PoolField> {
    let parse = |text: &str| {
        let digits = text
            .trim_matches(['$', '€', '£', '¥', ' '])
            .replace(',', ".");
        let is_plain = digits.len() < 20
            && digits
                .bytes()
                .all(|byte| byte.is_ascii_digit() || byte == b'.');
        digits.parse().ok().filter(|_| is_plain).ok_or(field)
    };
    given(text).map(parse).transpose()
}
