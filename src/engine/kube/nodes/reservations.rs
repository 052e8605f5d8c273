//! What each provider keeps back from pods.

use super::node::Size;
use crate::engine::model::Provider;
use crate::engine::quantity::Quantity;

pub const DISK: &str = "ephemeral-storage";
pub const GPU: &str = "nvidia.com/gpu";

/// The kubelet's default hard eviction threshold for memory. That for the disk is a tenth.
const EVICTION_MEBIBYTES: i128 = 100;

/// Widths and rates in ten-thousandths. The last tier has no end.
type Tiers = [(i128, i128)];
const EKS_AND_GKE_MILLICORES: &Tiers = &[(1000, 600), (1000, 100), (2000, 50), (i128::MAX, 25)];
const AKS_MILLICORES: &Tiers = &[(1000, 600), (1000, 400), (2000, 200), (i128::MAX, 100)];
const GKE_MEBIBYTES: &Tiers = &[
    (4096, 2500),
    (4096, 2000),
    (8192, 1000),
    (112 * 1024, 600),
    (i128::MAX, 200),
];

#[derive(Clone, Copy)]
pub struct Hardware {
    pub cpu: Quantity,
    /// As sold.
    pub nominal_memory: Quantity,
    /// As the kernel reports it.
    pub memory: Quantity,
    pub disk: Quantity,
    pub max_pods: u32,
    /// How many pods its network interfaces have addresses for. EKS reserves memory by this,
    /// whatever `max_pods` is set to.
    pub interface_pods: Option<u32>,
    pub gpus: u32,
    pub shares_cores: bool,
}

impl Hardware {
    /// A size that is not in the table of instance types, with the provider's defaults.
    pub fn custom(provider: Provider, cpu: Quantity, memory: Quantity) -> Hardware {
        Hardware {
            cpu,
            nominal_memory: memory,
            memory,
            disk: gibibytes(if provider == Provider::Eks { 20 } else { 100 }),
            max_pods: if provider == Provider::Aks { 250 } else { 110 },
            interface_pods: None,
            gpus: 0,
            shares_cores: false,
        }
    }
}

/// Allocatable is capacity, less the reservations and the hard eviction thresholds.
pub fn node_size(provider: Provider, hardware: &Hardware) -> Size {
    let cpu = Quantity::from_millis(reserved_millicores(provider, hardware));
    let memory =
        Quantity::from_mebibytes(reserved_mebibytes(provider, hardware) + EVICTION_MEBIBYTES);
    let disk = reserved_disk(provider, hardware.disk) + tenths(hardware.disk, 1);
    let mut size = Size::default();
    for (resource, capacity, reserved) in [
        ("cpu", hardware.cpu, cpu),
        ("memory", hardware.memory, memory),
        (DISK, hardware.disk, disk),
        (
            "pods",
            Quantity::from_units(hardware.max_pods.into()),
            Quantity::ZERO,
        ),
    ] {
        size.capacity.set(resource, capacity);
        size.allocatable
            .set(resource, (capacity - reserved).max(Quantity::ZERO));
    }
    if hardware.gpus > 0 {
        let gpus = Quantity::from_units(hardware.gpus.into());
        size.capacity.set(GPU, gpus);
        size.allocatable.set(GPU, gpus);
    }
    size
}

fn reserved_millicores(provider: Provider, hardware: &Hardware) -> i128 {
    let millicores = hardware.cpu.millis();
    match provider {
        Provider::None => 0,
        Provider::Gke if hardware.shares_cores => 1060,
        Provider::Eks | Provider::Gke => tiered(millicores, EKS_AND_GKE_MILLICORES) / 10_000,
        Provider::Aks => tiered(millicores, AKS_MILLICORES) / 10_000,
    }
}

fn reserved_mebibytes(provider: Provider, hardware: &Hardware) -> i128 {
    let nominal = hardware.nominal_memory.units() >> 20;
    let pods = i128::from(hardware.max_pods);
    match provider {
        Provider::None => 0,
        Provider::Eks => 11 * hardware.interface_pods.map_or(pods, i128::from) + 255,
        Provider::Gke if nominal < 1024 => 255,
        Provider::Gke => (tiered(nominal, GKE_MEBIBYTES) + 9999) / 10_000,
        Provider::Aks => (20 * pods + 50).min(nominal / 4),
    }
}

fn reserved_disk(provider: Provider, disk: Quantity) -> Quantity {
    match provider {
        Provider::None | Provider::Aks => Quantity::ZERO,
        Provider::Eks => gibibytes(1),
        Provider::Gke => tenths(disk, 5)
            .min(disk.scaled(35, 100) + gibibytes(6))
            .min(gibibytes(100)),
    }
}

pub fn gibibytes(count: i128) -> Quantity {
    Quantity::from_mebibytes(count * 1024)
}

fn tenths(size: Quantity, tenths: u64) -> Quantity {
    size.scaled(tenths, 10)
        .round_up_to(Quantity::from_mebibytes(1))
}

/// Like income tax. The result is in ten-thousandths.
fn tiered(amount: i128, tiers: &Tiers) -> i128 {
    let mut rest = amount;
    let mut sum: i128 = 0;
    for &(width, rate) in tiers {
        let in_tier = rest.min(width);
        sum = sum.saturating_add(in_tier.saturating_mul(rate));
        rest -= in_tier;
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_eks_node_has_the_allocatable_memory_that_the_formula_gives() {
        let hardware = Hardware {
            max_pods: 17,
            ..Hardware::custom(
                Provider::Eks,
                "2".parse().unwrap(),
                "3943376Ki".parse().unwrap(),
            )
        };
        let allocatable = node_size(Provider::Eks, &hardware).allocatable;
        assert_eq!(allocatable.of("memory").to_string(), "3388368Ki");
    }

    /// No AKS node was measured, so this holds the reservations alone to Azure's documented rule.
    #[test]
    fn aks_reserves_by_cores_and_by_pods_up_to_a_quarter_of_memory() {
        let reserved = |cores, memory, max_pods| {
            let custom = Hardware::custom(
                Provider::Aks,
                Quantity::from_units(cores),
                gibibytes(memory),
            );
            let hardware = Hardware { max_pods, ..custom };
            (
                reserved_millicores(Provider::Aks, &hardware),
                reserved_mebibytes(Provider::Aks, &hardware),
            )
        };
        assert_eq!(reserved(2, 8, 30), (100, 650));
        assert_eq!(reserved(4, 4, 70), (140, 1024));
        assert_eq!(reserved(16, 64, 250), (260, 5050));
    }
}
