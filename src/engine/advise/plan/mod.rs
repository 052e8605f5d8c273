//! Which nodes to buy: the cheapest clusters that run every pod, and survive a loss.
//!
//! | File | Job |
//! |---|---|
//! | `pods` | The pods to plan for, at their assumed sizes |
//! | `needs`, `zones` | Which pools they need, and in which zones |
//! | `shapes`, `bound` | The types that could make a pool, and the fewest nodes of each |
//! | `trial` | Whether given nodes are enough, found by placing the pods |
//! | `search` | The order in which types and counts are tried |
//! | `planner` | All of it, one trial at a time |
//! | `compare` | The same question of one pool that the cluster has |

mod bound;
mod compare;
mod needs;
mod planner;
mod pods;
mod search;
mod selectors;
mod shapes;
mod trial;
mod zones;

use super::nodes::prices::NodePrice;
use crate::engine::kube::nodes::InstanceType;
use crate::engine::model::Pool;
use crate::engine::quantity::{Amounts, Key, Quantity};
pub use compare::{OtherType, other_types};
pub use planner::Planner;
pub use trial::Loss;

/// Workloads are given by their places in the cluster.
#[derive(Default)]
pub struct Outcome {
    /// For the main pool, cheapest first. There are none if nothing works.
    pub options: Vec<Purchase>,
    /// The cheapest choice for each other pool. Every option comes with all of them.
    pub other_pools: Vec<Purchase>,
    /// Pods that no number of any type would take, and that the plan leaves out.
    pub unplaced: Vec<(usize, u64)>,
    /// Workloads that no number of nodes brings back whole after such a loss.
    pub casualties: Vec<(Loss, usize)>,
    /// Workloads whose pods name their node.
    pub pinned: Vec<usize>,
    pub zones: usize,
    /// How many pods the plan is for, without those of DaemonSets.
    pub pods: u64,
}

/// One pool to buy.
pub struct Purchase {
    /// With its type and its count.
    pub pool: Pool,
    pub instance_type: &'static InstanceType,
    pub count: usize,
    pub price: NodePrice,
    pub limit: Limit,
    /// Of one node.
    pub allocatable: Amounts,
    /// What no pod requests, of all its nodes.
    pub unused: Amounts,
    /// Without those of DaemonSets.
    pub workloads: Vec<usize>,
    /// It is for the pods that wish for nothing of their own.
    pub is_general: bool,
    /// Its pods only tolerate its taint, and may as well land in another pool.
    pub is_unselected: bool,
}

/// Why one node fewer will not do.
#[derive(Clone, Debug, PartialEq)]
pub enum Limit {
    /// It is `pods` for pod slots.
    Resource(Key),
    /// Larger nodes would not help: anti-affinity, spread, host ports or zonal disks keep pods
    /// apart.
    Constraints,
    /// It is one node, and a spare if one may be lost.
    Minimum,
}

impl Purchase {
    pub fn monthly(&self) -> Quantity {
        self.price.monthly * self.count as u64
    }
}
