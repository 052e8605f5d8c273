//! What takes a running pod off its node: a drain, as far as budgets let it, and preemption.

mod budget;
mod drain;
mod operators;
mod preemption;

pub use budget::{BudgetState, Budgets, Health};
pub use drain::{Blocker, Drain};
pub use operators::add_operators_budgets;
pub use preemption::Preemption;

use super::Cluster;
use super::scheduler::Scheduler;

#[derive(Default)]
pub struct Disruptions {
    pub budgets: Budgets,
    /// By node, and empty unless a budget covers some pod. None for a node that was not tried.
    pub drains: Vec<Option<Drain>>,
    /// For the workloads with Pending pods that outrank others, highest priority first.
    pub preemptions: Vec<Preemption>,
}

impl Disruptions {
    /// `pending` lists the workloads whose pods stay Pending.
    pub fn new(cluster: &Cluster, pending: &[usize]) -> Disruptions {
        let mut disruptions = Disruptions {
            budgets: Budgets::new(cluster),
            ..Disruptions::default()
        };
        let budgets = &disruptions.budgets;
        let has_budgets = budgets.all.iter().any(|budget| !budget.members.is_empty());
        if let Some(placement) = &cluster.placement
            && (has_budgets || !pending.is_empty())
        {
            let groups = cluster.pod_groups();
            let scheduler = Scheduler::new(&cluster.cluster_nodes.nodes, &groups);
            if has_budgets {
                disruptions.drains = drain::each_node(cluster, placement, &scheduler, budgets);
            }
            disruptions.preemptions =
                preemption::of_pending(cluster, placement, &scheduler, budgets, pending);
        }
        disruptions
    }

    /// The first node whose drain would hang, unless it is the cluster's only one.
    pub fn undrainable_node(&self) -> Option<usize> {
        if self.drains.len() <= 1 {
            return None;
        }
        let hangs =
            |drain: &Option<Drain>| drain.as_ref().is_some_and(|it| !it.blockers.is_empty());
        self.drains.iter().position(hangs)
    }

    pub fn preemption_by(&self, workload: usize) -> Option<&Preemption> {
        self.preemptions.iter().find(|it| it.workload == workload)
    }
}
