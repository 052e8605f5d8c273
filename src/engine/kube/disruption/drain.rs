//! `kubectl drain --ignore-daemonsets --delete-emptydir-data --force`, which is what an upgrade does
//! to one node after another: cordon it, evict what the budgets allow, wait for the replacements,
//! and evict again.

use std::cell::OnceCell;
use std::cmp::Reverse;

use foldhash::HashMap;

use super::budget::Budgets;
use crate::engine::kube::Cluster;
use crate::engine::kube::karpenter::Launcher;
use crate::engine::kube::placement::Placement;
use crate::engine::kube::scheduler::{Scheduler, Snapshot};

/// Nodes are tried, the fullest first, until this many pods have been moved.
const MAX_MOVES: u64 = 5000;
/// More pods of one workload than any real node holds. Those beyond are evicted in one go.
const MANY_PODS: u64 = 500;

/// How the drain of one node ends. Its lists hold workloads, each with a number of pods.
#[derive(Clone, Default)]
pub struct Drain {
    /// What keeps pods on the node. The drain ends only if there is nothing.
    pub blockers: Vec<Blocker>,
    /// Evicted pods whose replacements find no node.
    pub pending: Vec<(usize, u64)>,
    /// Evicted pods that nothing replaces.
    pub deleted: Vec<(usize, u64)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Blocker {
    /// This budget allows no eviction to begin with.
    Closed(usize),
    /// This budget is used up by pods that were evicted and do not come back.
    UsedUp(usize),
    /// The Eviction API refuses this workload's pods, since they are under several budgets.
    Overlap(usize),
}

/// One workload's pods on the node that is being drained.
struct Tenant {
    workload: usize,
    left: u64,
    /// Evicted, and not running anywhere else.
    down: u64,
}

struct Drainer<'a> {
    cluster: &'a Cluster,
    scheduler: &'a Scheduler<'a>,
    budgets: &'a Budgets,
    /// Whether Karpenter would launch a node for a replacement of this workload's.
    gets_new_node: &'a dyn Fn(usize) -> bool,
    node: usize,
    tenants: Vec<Tenant>,
    /// By budget: its pods that are down.
    spent: HashMap<usize, u64>,
}

pub fn each_node(
    cluster: &Cluster,
    placement: &Placement,
    scheduler: &Scheduler,
    budgets: &Budgets,
) -> Vec<Option<Drain>> {
    let mut snapshot = placement.snapshot.clone();
    let mut nodes: Vec<usize> = (0..placement.loads.len()).collect();
    nodes.sort_by_cached_key(|&node| Reverse(scheduler.fullness(&snapshot, node)));
    let follows_nodes = |workload: usize| cluster.workloads[workload].follows_nodes();
    let launcher = Launcher::new(&cluster.cluster_nodes, scheduler.groups, &follows_nodes);
    let answers = vec![OnceCell::new(); scheduler.groups.len()];
    let gets_new_node = |workload: usize| {
        let ask = |launcher: &Launcher| launcher.has_node_for(&placement.snapshot, workload);
        *answers[workload].get_or_init(|| launcher.as_ref().is_some_and(ask))
    };
    let mut drains = vec![None; nodes.len()];
    let mut moves = 0;
    for node in nodes {
        let mut tenants = Vec::new();
        for &(workload, left) in &placement.loads[node].workloads {
            if cluster.workloads[workload].is_evicted_by_drain() {
                tenants.push(Tenant {
                    workload,
                    left,
                    down: 0,
                });
            }
        }
        let mut drainer = Drainer {
            cluster,
            scheduler,
            budgets,
            gets_new_node: &gets_new_node,
            node,
            tenants,
            spent: HashMap::default(),
        };
        if moves >= MAX_MOVES {
            drains[node] = drainer.blocked_from_the_start();
            continue;
        }
        let mut workloads = Vec::new();
        for tenant in &drainer.tenants {
            moves += tenant.left.min(MANY_PODS);
            workloads.push(tenant.workload);
        }
        scheduler.while_cordoned(&mut snapshot, node, &workloads, |it| drainer.run(it));
        drains[node] = Some(drainer.outcome());
    }
    drains
}

impl Drainer<'_> {
    fn run(&mut self, snapshot: &mut Snapshot) {
        while self.evict(snapshot) {
            self.replace(snapshot);
        }
    }

    /// Evicts all that the budgets allow at once. Returns whether there was anything.
    fn evict(&mut self, snapshot: &mut Snapshot) -> bool {
        let mut has_evicted = false;
        for tenant in &mut self.tenants {
            let pods = match *self.budgets.of(tenant.workload) {
                [] => tenant.left,
                [budget] => {
                    let spent = self.spent.entry(budget).or_default();
                    let pods = match self.budgets.all[budget].allowed_without(*spent) {
                        0 => 0,
                        allowed => {
                            allowed.clamp(tenant.left.saturating_sub(MANY_PODS), tenant.left)
                        }
                    };
                    *spent += pods;
                    pods
                }
                _ => 0,
            };
            self.scheduler
                .remove_pods(snapshot, tenant.workload, self.node, pods);
            tenant.left -= pods;
            tenant.down += pods;
            has_evicted |= pods > 0;
        }
        has_evicted
    }

    /// Places the replacements. One may have to wait for another that it must run beside.
    fn replace(&mut self, snapshot: &mut Snapshot) {
        let mut has_placed = true;
        while has_placed {
            has_placed = false;
            for tenant in &mut self.tenants {
                let workload = tenant.workload;
                if tenant.down == 0 || self.cluster.workloads[workload].is_bare_pod() {
                    continue;
                }
                let before = snapshot.groups[workload].scheduled;
                match self.scheduler.groups[workload].pinned_to {
                    Some(_) => self.scheduler.place(snapshot, workload, tenant.down),
                    None => self
                        .scheduler
                        .replace(snapshot, workload, self.node, tenant.down),
                }
                let mut placed = snapshot.groups[workload].scheduled - before;
                if placed < tenant.down && (self.gets_new_node)(workload) {
                    placed = tenant.down;
                }
                tenant.down -= placed;
                has_placed |= placed > 0;
                if let [budget] = *self.budgets.of(workload) {
                    *self.spent.entry(budget).or_default() -= placed;
                }
            }
        }
    }

    fn outcome(&self) -> Drain {
        let mut drain = Drain::default();
        for tenant in &self.tenants {
            if let Some(blocker) = self.blocker(tenant.workload)
                && tenant.left > 0
                && !drain.blockers.contains(&blocker)
            {
                drain.blockers.push(blocker);
            }
            let list = if self.cluster.workloads[tenant.workload].is_bare_pod() {
                &mut drain.deleted
            } else {
                &mut drain.pending
            };
            if tenant.down > 0 {
                list.push((tenant.workload, tenant.down));
            }
        }
        drain
    }

    /// What can be said without moving a pod.
    fn blocked_from_the_start(&self) -> Option<Drain> {
        let mut drain = self.outcome();
        drain
            .blockers
            .retain(|blocker| !matches!(blocker, Blocker::UsedUp(_)));
        (!drain.blockers.is_empty() || self.tenants.is_empty()).then_some(drain)
    }

    /// What is to blame, should pods of this workload be left.
    fn blocker(&self, workload: usize) -> Option<Blocker> {
        Some(match *self.budgets.of(workload) {
            [] => return None,
            [budget] if self.budgets.all[budget].allowed_without(0) == 0 => Blocker::Closed(budget),
            [budget] => Blocker::UsedUp(budget),
            _ => Blocker::Overlap(workload),
        })
    }
}
