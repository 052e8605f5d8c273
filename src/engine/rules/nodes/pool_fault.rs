//! What is wrong with the description of a pool.

use crate::engine::model::PoolField;
use crate::text::{Language, Phrase};

/// How to mend a field of a pool.
pub fn pool_fault(say: Language, field: PoolField) -> Phrase {
    match field {
        PoolField::Name | PoolField::InstanceType => say.nodes_fault_type(),
        PoolField::Cpu => say.nodes_fault_cpu(),
        PoolField::Memory => say.nodes_fault_memory(),
        PoolField::Disk => say.nodes_fault_disk(),
        PoolField::Gpus | PoolField::MaxPods => say.nodes_fault_number(),
        PoolField::Provider => say.nodes_fault_provider(),
        PoolField::Count => say.nodes_fault_count(),
        PoolField::Zones => say.nodes_fault_zones(),
        PoolField::Labels => say.nodes_fault_labels(),
        PoolField::Taints => say.nodes_fault_taints(),
        PoolField::Price | PoolField::SpotPrice => say.nodes_fault_price(),
    }
}
