//! What is wrong with the description of a pool.

use crate::engine::kube::nodes::PoolFault;
use crate::engine::model::PoolField;
use crate::text::{Language, Phrase};

/// What becomes of the pool, and how to mend it.
pub fn pool_error(language: Language, fault: &PoolFault) -> Phrase {
    let cure = pool_fault(language, fault.field);
    match fault.field {
        PoolField::Price | PoolField::SpotPrice => language.pool_has_no_price(&fault.name, &cure),
        _ => language.nodes_fault(&fault.name, &cure),
    }
}

/// How to mend a field of a pool.
pub fn pool_fault(language: Language, field: PoolField) -> Phrase {
    match field {
        PoolField::Name | PoolField::InstanceType => language.nodes_fault_type(),
        PoolField::Cpu => language.nodes_fault_cpu(),
        PoolField::Memory => language.nodes_fault_memory(),
        PoolField::Disk => language.nodes_fault_disk(),
        PoolField::Gpus | PoolField::MaxPods => language.nodes_fault_number(),
        PoolField::Provider => language.nodes_fault_provider(),
        PoolField::Count => language.nodes_fault_count(),
        PoolField::Zones => language.nodes_fault_zones(),
        PoolField::Labels => language.nodes_fault_labels(),
        PoolField::Taints => language.nodes_fault_taints(),
        PoolField::Price | PoolField::SpotPrice => language.nodes_fault_price(),
    }
}
