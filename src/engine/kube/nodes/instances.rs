//! Instance types, and what each provider keeps back from pods. The figures are estimates: a pasted Node is always better.

use serde::{Deserialize, Serialize};

use crate::engine::quantity::{Amounts, Quantity};

pub const DISK: &str = "ephemeral-storage";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Provider {
    /// A kubelet with its defaults, which reserves nothing.
    #[default]
    None,
    Eks,
    Gke,
    Aks,
}

pub struct InstanceType {
    pub name: &'static str,
    pub provider: Provider,
    pub cores: u16,
    /// As sold, in GiB.
    pub gibibytes: u16,
    /// What the kernel reports, in MiB.
    capacity: u16,
    max_pods: u16,
}

const fn aws(
    name: &'static str,
    cores: u16,
    gibibytes: u16,
    capacity: u16,
    max_pods: u16,
) -> InstanceType {
    InstanceType {
        name,
        provider: Provider::Eks,
        cores,
        gibibytes,
        capacity,
        max_pods,
    }
}

const fn google(name: &'static str, cores: u16, gibibytes: u16, capacity: u16) -> InstanceType {
    InstanceType {
        name,
        provider: Provider::Gke,
        cores,
        gibibytes,
        capacity,
        max_pods: 110,
    }
}

/// No measurement of these is at hand. Published nodes lose up to 3.1% of their memory to the kernel.
const fn azure(name: &'static str, cores: u16) -> InstanceType {
    InstanceType {
        name,
        provider: Provider::Aks,
        cores,
        gibibytes: 4 * cores,
        capacity: 3969 * cores,
        max_pods: 250,
    }
}

pub static INSTANCE_TYPES: [InstanceType; 30] = [
    aws("t3.small", 2, 2, 1917, 11),
    aws("t3.medium", 2, 4, 3843, 17),
    aws("t3a.medium", 2, 4, 3855, 17),
    aws("t3.large", 2, 8, 7827, 35),
    aws("t3a.large", 2, 8, 7849, 35),
    aws("t3.xlarge", 4, 16, 15794, 58),
    aws("m5.large", 2, 8, 7633, 29),
    aws("m6i.large", 2, 8, 7787, 29),
    aws("m7g.large", 2, 8, 7772, 29),
    aws("m5.xlarge", 4, 16, 15516, 58),
    aws("m6i.xlarge", 4, 16, 15712, 58),
    aws("m7g.xlarge", 4, 16, 15682, 58),
    aws("m5.2xlarge", 8, 32, 31619, 58),
    aws("m6i.2xlarge", 8, 32, 31563, 58),
    aws("c6i.large", 2, 4, 3823, 29),
    aws("c6i.xlarge", 4, 8, 7786, 58),
    aws("r6i.large", 2, 16, 15713, 29),
    aws("r6i.xlarge", 4, 32, 31564, 58),
    google("e2-medium", 2, 4, 3936),
    google("e2-standard-2", 2, 8, 7961),
    google("n2-standard-2", 2, 8, 7961),
    google("e2-standard-4", 4, 16, 16019),
    google("n2-standard-4", 4, 16, 16019),
    google("e2-standard-8", 8, 32, 32118),
    google("n2-standard-8", 8, 32, 32118),
    google("n2-highmem-4", 4, 32, 32110),
    azure("Standard_D2s_v5", 2),
    azure("Standard_D4s_v5", 4),
    azure("Standard_D8s_v5", 8),
    azure("Standard_D16s_v5", 16),
];

impl InstanceType {
    pub fn named(name: &str) -> Option<&'static InstanceType> {
        INSTANCE_TYPES
            .iter()
            .find(|known| known.name.eq_ignore_ascii_case(name))
    }

    pub fn architecture(&self) -> &'static str {
        if self.name.starts_with("m7g.") {
            "arm64"
        } else {
            "amd64"
        }
    }

    pub fn hardware(&self) -> Hardware {
        Hardware {
            cpu: Quantity::from_units(self.cores.into()),
            nominal_memory: Quantity::from_mebibytes(i128::from(self.gibibytes) * 1024),
            memory: Quantity::from_mebibytes(self.capacity.into()),
            disk: self.provider.default_disk(),
            max_pods: self.max_pods.into(),
            shares_cores: self.name == "e2-medium",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Hardware {
    pub cpu: Quantity,
    pub nominal_memory: Quantity,
    pub memory: Quantity,
    pub disk: Quantity,
    pub max_pods: u32,
    pub shares_cores: bool,
}

/// A node's resources before and after what is kept back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Size {
    pub capacity: Amounts,
    pub allocatable: Amounts,
}

impl Provider {
    pub const ALL: [Provider; 4] = [Provider::Eks, Provider::Gke, Provider::Aks, Provider::None];

    pub fn key(self) -> &'static str {
        match self {
            Provider::None => "none",
            Provider::Eks => "eks",
            Provider::Gke => "gke",
            Provider::Aks => "aks",
        }
    }

    /// A size that is not in the table. Its memory is taken to be what the kernel reports.
    pub fn custom(self, cpu: Quantity, memory: Quantity) -> Hardware {
        let max_pods = if self == Provider::Aks { 250 } else { 110 };
        Hardware {
            cpu,
            nominal_memory: memory,
            memory,
            disk: self.default_disk(),
            max_pods,
            shares_cores: false,
        }
    }

    /// Allocatable is capacity, less the reservations and the hard eviction thresholds.
    pub fn size(self, hardware: &Hardware) -> Size {
        let pods = Quantity::from_units(hardware.max_pods.into());
        let resources = [
            (
                "cpu",
                hardware.cpu,
                Quantity::from_millis(self.reserved_millicores(hardware)),
            ),
            (
                "memory",
                hardware.memory,
                Quantity::from_mebibytes(self.reserved_mebibytes(hardware) + 100),
            ),
            (
                DISK,
                hardware.disk,
                self.reserved_disk(hardware.disk) + tenths(hardware.disk, 1),
            ),
            ("pods", pods, Quantity::ZERO),
        ];
        let mut size = Size::default();
        for (name, capacity, kept) in resources {
            size.capacity.set(name, capacity);
            size.allocatable
                .set(name, (capacity - kept).max(Quantity::ZERO));
        }
        size
    }

    fn default_disk(self) -> Quantity {
        Quantity::from_mebibytes(if self == Provider::Eks { 20 } else { 100 } * 1024)
    }

    fn reserved_millicores(self, hardware: &Hardware) -> i128 {
        let millicores = hardware.cpu.millis();
        match self {
            Provider::None => 0,
            Provider::Gke if hardware.shares_cores => 1060,
            Provider::Eks | Provider::Gke => {
                tiered(millicores, &[(1000, 600), (1000, 100), (2000, 50)], 25) / 10_000
            }
            Provider::Aks => {
                tiered(millicores, &[(1000, 600), (1000, 400), (2000, 200)], 100) / 10_000
            }
        }
    }

    fn reserved_mebibytes(self, hardware: &Hardware) -> i128 {
        let (nominal, pods) = (
            hardware.nominal_memory.units() >> 20,
            i128::from(hardware.max_pods),
        );
        let google = [(4096, 2500), (4096, 2000), (8192, 1000), (112 * 1024, 600)];
        match self {
            Provider::None => 0,
            Provider::Eks => 11 * pods + 255,
            Provider::Gke if nominal < 1024 => 255,
            Provider::Gke => (tiered(nominal, &google, 200) + 9999) / 10_000,
            Provider::Aks => (20 * pods + 50).min(nominal / 4),
        }
    }

    fn reserved_disk(self, disk: Quantity) -> Quantity {
        let gibibytes = |count: i128| Quantity::from_mebibytes(count * 1024);
        match self {
            Provider::None | Provider::Aks => Quantity::ZERO,
            Provider::Eks => gibibytes(1),
            Provider::Gke => tenths(disk, 5)
                .min(disk.scaled(35, 100) + gibibytes(6))
                .min(gibibytes(100)),
        }
    }
}

fn tenths(size: Quantity, tenths: u64) -> Quantity {
    size.scaled(tenths, 10)
        .round_up_to(Quantity::from_mebibytes(1))
}

/// Like income tax: each tier has a width and a rate. Rates and the result are in ten-thousandths.
fn tiered(amount: i128, tiers: &[(i128, i128)], rate_beyond: i128) -> i128 {
    let mut rest = amount;
    let mut sum = 0;
    for (width, rate) in tiers {
        sum += rest.min(*width) * rate;
        rest = (rest - width).max(0);
    }
    sum.saturating_add(rest.saturating_mul(rate_beyond))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn allocatable_follows_each_providers_formula() {
        let published = [
            ("t3.small", "1930m", "1441Mi"),
            ("m6i.large", "1930m", "7113Mi"),
            ("m7g.xlarge", "3920m", "14689Mi"),
            ("m5.2xlarge", "7910m", "30626Mi"),
            ("e2-medium", "940m", "2812Mi"),
            ("n2-standard-2", "1930m", "6017Mi"),
            ("e2-standard-4", "3920m", "13256Mi"),
            ("e2-standard-8", "7910m", "28372Mi"),
            ("Standard_D2s_v5", "1900m", "5790Mi"),
            ("Standard_D4s_v5", "3860m", "11680Mi"),
            ("Standard_D16s_v5", "15740m", "58354Mi"),
        ];
        for (name, cpu, memory) in published {
            let known = InstanceType::named(name).unwrap();
            let room = known.provider.size(&known.hardware()).allocatable;
            assert_eq!(
                [room.of("cpu").to_string(), room.of("memory").to_string()],
                [cpu, memory],
                "{name}"
            );
        }
    }

    #[test]
    fn a_real_eks_node_has_the_allocatable_memory_that_the_formula_gives() {
        let hardware = Provider::Eks.custom("2".parse().unwrap(), "3943376Ki".parse().unwrap());
        let size = Provider::Eks.size(&Hardware {
            max_pods: 17,
            ..hardware
        });
        assert_eq!(size.allocatable.of("memory").to_string(), "3388368Ki");
    }
}
