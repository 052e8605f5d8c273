//! Instance types. The figures are estimates: a pasted Node is always better.

use super::reservations::{Hardware, gibibytes};
use crate::engine::model::Provider;
use crate::engine::quantity::Quantity;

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

/// None of these was measured: the kernel is taken to keep 3.1% of the memory.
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
        let cpu = Quantity::from_units(self.cores.into());
        let memory = Quantity::from_mebibytes(self.capacity.into());
        Hardware {
            nominal_memory: gibibytes(self.gibibytes.into()),
            max_pods: self.max_pods.into(),
            shares_cores: self.name == "e2-medium",
            ..Hardware::custom(self.provider, cpu, memory)
        }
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
}
