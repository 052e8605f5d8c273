//! What is wrong with the description of a pool.

use crate::engine::kube::nodes::{InstanceType, PoolFault};
use crate::engine::model::PoolField;
use crate::text::{Language, Phrase};

/// What becomes of the pool, and how to mend it.
pub fn pool_error(language: Language, fault: &PoolFault) -> Phrase {
    let cure = pool_fault(language, fault.field, &fault.instance_type);
    match fault.field {
        PoolField::Price | PoolField::SpotPrice => language.pool_has_no_price(&fault.name, &cure),
        _ => language.nodes_fault(&fault.name, &cure),
    }
}

/// How to mend a field of a pool with this `instanceType`.
pub fn pool_fault(language: Language, field: PoolField, instance_type: &str) -> Phrase {
    match field {
        PoolField::Name => language.nodes_fault_type(),
        PoolField::InstanceType => unknown_type(language, instance_type),
        PoolField::Cpu => language.nodes_fault_cpu(),
        PoolField::Memory => language.nodes_fault_memory(),
        PoolField::Disk => language.nodes_fault_disk(),
        PoolField::Gpus | PoolField::MaxPods => language.nodes_fault_number(),
        PoolField::Provider => language.nodes_fault_provider(),
        PoolField::Count => language.nodes_fault_count(),
        PoolField::Zones => language.nodes_fault_zones(),
        PoolField::Labels => language.nodes_fault_labels(),
        PoolField::Agents => language.nodes_fault_agents(),
        PoolField::Taints => language.nodes_fault_taints(),
        PoolField::Price | PoolField::SpotPrice => language.nodes_fault_price(),
    }
}

fn unknown_type(language: Language, name: &str) -> Phrase {
    let nearest = InstanceType::nearest(name);
    if nearest.is_empty() {
        return language.nodes_fault_type();
    }
    let names = language.codes(nearest.iter().map(|known| known.name));
    language.sentences([
        language.nodes_fault_type(),
        language.nodes_fault_nearest(&names),
    ])
}
