//! What the scheduler and the nodes would make of the pods.

mod budget_fixes;
mod daemonset_misses_nodes;
mod drain_blocked;
mod fixes;
mod memory_overcommit;
mod node_loss;
mod not_launched;
mod pool_fault;
mod preemption;
mod toleration_without_selector;
mod unschedulable;

pub use fixes::remedy_fix;
pub use node_loss::disks_left_behind;
pub use not_launched::may_be_launched_after_all;
pub use pool_fault::{pool_error, pool_fault};
pub use preemption::preemption_message;

use super::Rule;

pub const RULES: &[Rule] = &[
    unschedulable::RULE,
    memory_overcommit::RULE,
    node_loss::RULE,
    drain_blocked::RULE,
    daemonset_misses_nodes::RULE,
    toleration_without_selector::RULE,
];
