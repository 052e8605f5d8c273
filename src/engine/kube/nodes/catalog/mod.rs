//! Instance types and their list prices. The sizes are estimates: a pasted Node is always better.

mod capacity;
mod price_list;

use std::sync::LazyLock;

use super::reservations::Hardware;
use crate::engine::model::Provider;
use crate::engine::quantity::Quantity;
pub use price_list::PriceList;

static TYPES: LazyLock<Vec<InstanceType>> = LazyLock::new(|| {
    let rows = include_str!("types.tsv").lines().skip(1);
    rows.filter_map(InstanceType::from_row).collect()
});

/// How many names are offered for one that is not known.
const MAX_NEAREST: usize = 3;

#[derive(Debug)]
pub struct InstanceType {
    pub name: &'static str,
    pub provider: Provider,
    /// As in `kubernetes.io/arch`.
    pub architecture: &'static str,
    pub cores: u16,
    /// Its memory as sold, which is more than a node reports.
    pub mebibytes: u32,
    /// The provider's default.
    pub max_pods: u32,
    /// NVIDIA's.
    pub gpus: u32,
    /// It runs on CPU credits, or shares its cores.
    pub burstable: bool,
    /// For an hour, as its provider's [`PriceList`] has it.
    pub list_price: Quantity,
}

impl InstanceType {
    /// By provider, and within that mostly by family and size.
    pub fn all() -> &'static [InstanceType] {
        &TYPES
    }

    pub fn of(provider: Provider) -> impl Iterator<Item = &'static InstanceType> + Clone {
        TYPES.iter().filter(move |known| known.provider == provider)
    }

    pub fn named(name: &str) -> Option<&'static InstanceType> {
        TYPES
            .iter()
            .find(|known| known.name.eq_ignore_ascii_case(name))
    }

    /// The types that an unknown name may have meant, likeliest first.
    pub fn nearest(name: &str) -> Vec<&'static InstanceType> {
        let simplify = |name: &str| {
            let name: String = name.chars().take(40).collect();
            name.to_ascii_lowercase().replace("standard_", "")
        };
        let name = simplify(name);
        let distances: Vec<usize> = TYPES
            .iter()
            .map(|known| strsim::osa_distance(&name, &simplify(known.name)))
            .collect();
        let mut nearest = Vec::new();
        for distance in 0..=name.len() / 2 {
            let pairs = TYPES.iter().zip(&distances);
            nearest.extend(pairs.filter(|pair| *pair.1 == distance).map(|pair| pair.0));
        }
        nearest.truncate(MAX_NEAREST);
        nearest
    }

    pub fn is_arm(&self) -> bool {
        self.architecture == "arm64"
    }

    /// Whether its memory capacity was read off a real node, rather than estimated.
    pub fn is_measured(&self) -> bool {
        capacity::measured(self.name).is_some()
    }

    pub fn hardware(&self) -> Hardware {
        let cpu = Quantity::from_units(self.cores.into());
        let capacity = capacity::measured(self.name)
            .unwrap_or_else(|| capacity::estimated(self.provider, self.mebibytes));
        let memory = Quantity::from_mebibytes(capacity.into());
        Hardware {
            nominal_memory: Quantity::from_mebibytes(self.mebibytes.into()),
            max_pods: self.max_pods,
            interface_pods: (self.provider == Provider::Eks).then_some(self.max_pods),
            gpus: self.gpus,
            shares_cores: self.burstable && self.provider == Provider::Gke,
            ..Hardware::custom(self.provider, cpu, memory)
        }
    }

    fn from_row(row: &'static str) -> Option<InstanceType> {
        let mut cells = row.split('\t');
        Some(InstanceType {
            provider: Provider::named(cells.next()?)?,
            name: cells.next()?,
            architecture: cells.next()?,
            cores: cells.next()?.parse().ok()?,
            mebibytes: cells.next()?.parse().ok()?,
            max_pods: cells.next()?.parse().ok()?,
            gpus: cells.next()?.parse().ok()?,
            burstable: cells.next()? == "yes",
            list_price: cells.next()?.parse().ok()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::kube::nodes::reservations::node_size;

    #[test]
    fn allocatable_follows_each_providers_formula() {
        let expected = [
            ("t3.small", "1930m", "1441Mi"),
            ("m6i.large", "1930m", "7113Mi"),
            ("m7g.xlarge", "3920m", "14689Mi"),
            ("m5.2xlarge", "7910m", "30626Mi"),
            ("e2-medium", "940m", "2812Mi"),
            ("n2-standard-2", "1930m", "6017Mi"),
            ("e2-standard-4", "3920m", "13256Mi"),
            ("e2-standard-8", "7910m", "28372Mi"),
        ];
        for (name, cpu, memory) in expected {
            let known = InstanceType::named(name).unwrap();
            let allocatable = node_size(known.provider, &known.hardware()).allocatable;
            let found = ["cpu", "memory"].map(|resource| allocatable.of(resource).to_string());
            assert_eq!(found, [cpu, memory], "{name}");
        }
    }

    #[test]
    fn every_row_is_read_and_has_a_price_with_its_source() {
        assert_eq!(TYPES.len(), include_str!("types.tsv").lines().count() - 1);
        for known in InstanceType::all() {
            assert!(known.list_price.is_positive(), "{}", known.name);
            assert!(PriceList::of(known.provider).is_some(), "{}", known.name);
        }
    }

    #[test]
    fn a_mistyped_name_gets_the_nearest_ones() {
        let first = |name| InstanceType::nearest(name).first().map(|known| known.name);
        assert_eq!(first("m6i.xlrage"), Some("m6i.xlarge"));
        assert_eq!(first("D4s_v5"), Some("Standard_D4s_v5"));
        assert_eq!(first("e2-standard4"), Some("e2-standard-4"));
        assert_eq!(first("raspberry"), None);
    }
}
