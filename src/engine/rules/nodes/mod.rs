//! What the scheduler and the nodes would make of the pods.

mod daemonset_misses_nodes;
mod memory_overcommit;
mod node_loss;
mod toleration_without_selector;
mod unschedulable;

use super::Rule;

pub const RULES: &[Rule] = &[
    unschedulable::RULE,
    memory_overcommit::RULE,
    node_loss::RULE,
    daemonset_misses_nodes::RULE,
    toleration_without_selector::RULE,
];
