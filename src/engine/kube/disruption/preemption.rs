//! What Pending pods would evict, one pod after another, from the steady state.

use std::cmp::Reverse;

use super::budget::Budgets;
use crate::engine::kube::create::latest_pod;
use crate::engine::kube::placement::Placement;
use crate::engine::kube::scheduler::{
    Candidate, GroupStatus, PendingPod, Scheduler, Snapshot, Standing,
};
use crate::engine::kube::{Cluster, WorkloadState};

/// Each pod is tried against up to a hundred nodes, so only this many are followed.
const MAX_PODS: u64 = 100;

/// What one workload's Pending pods would do.
#[derive(Default)]
pub struct Preemption {
    pub workload: usize,
    /// None if its class is not in the input.
    pub priority: Option<i64>,
    /// It has `preemptionPolicy: Never`.
    pub is_ruled_out: bool,
    /// Those of its Pending pods that get a node.
    pub placed: u64,
    /// Those that were not followed.
    pub untried: u64,
    pub victims: Vec<Victims>,
    /// How many victims go although their budget allows no more.
    pub violations: u64,
    /// Some running pods have a priority that is not known, and are taken to stay.
    pub spares_unknown: bool,
}

/// Pods of one workload on one node.
pub struct Victims {
    pub workload: usize,
    pub node: usize,
    pub pods: u64,
}

struct Preemptor<'a> {
    scheduler: &'a Scheduler<'a>,
    budgets: &'a Budgets,
    snapshot: Snapshot,
    priorities: &'a [Option<i64>],
    tenants: Vec<Vec<usize>>,
    /// By workload: the budgets that the scheduler heeds.
    heeded: Vec<Vec<usize>>,
    allowed: Vec<u64>,
    pods_tried: u64,
}

pub fn of_pending(
    cluster: &Cluster,
    placement: &Placement,
    scheduler: &Scheduler,
    budgets: &Budgets,
    pending: &[usize],
) -> Vec<Preemption> {
    let workloads = cluster.workloads.iter();
    let priorities: Vec<_> = workloads.map(|it| priority(cluster, it)).collect();
    let (mut lowest, mut has_unknown) = (i64::MAX, false);
    for (status, priority) in placement.snapshot.groups.iter().zip(&priorities) {
        match priority {
            _ if status.scheduled == 0 => {}
            Some(priority) => lowest = lowest.min(*priority),
            None => has_unknown = true,
        }
    }
    let by_importance = |workloads: &mut Vec<usize>| {
        workloads.sort_by_cached_key(|&it| Reverse(priorities[it].unwrap_or(i64::MIN)));
    };

    let mut queue = pending.to_vec();
    // Where no pod fits the empty nodes, no eviction helps.
    queue.retain(|&it| {
        let outranks_some = match priorities[it] {
            Some(own) => own > lowest || (own > 0 && has_unknown),
            None => lowest < i64::MAX || has_unknown,
        };
        outranks_some && placement.eligible[it].count > 0
    });
    if queue.is_empty() {
        return Vec::new();
    }
    by_importance(&mut queue);
    let mut tenants = Vec::new();
    for load in &placement.loads {
        let mut workloads = load.workloads.iter().map(|(it, _)| *it).collect();
        by_importance(&mut workloads);
        tenants.push(workloads);
    }
    let mut preemptor = Preemptor {
        scheduler,
        budgets,
        snapshot: placement.snapshot.clone(),
        priorities: &priorities,
        tenants,
        heeded: heeded_budgets(cluster, budgets),
        allowed: budgets.all.iter().map(|it| it.allowed_without(0)).collect(),
        pods_tried: 0,
    };

    let mut preemptions = Vec::new();
    for workload in queue {
        let mut preemption = Preemption {
            workload,
            priority: priorities[workload],
            is_ruled_out: never_preempts(cluster, &cluster.workloads[workload]),
            spares_unknown: has_unknown,
            ..Preemption::default()
        };
        if preemption.priority.is_some() && !preemption.is_ruled_out {
            preemptor.make_room(&mut preemption, &placement.snapshot.groups[workload]);
        }
        preemptions.push(preemption);
    }
    preemptions
}

impl Preemptor<'_> {
    /// `steady` is what became of the workload's pods before preemption.
    fn make_room(&mut self, preemption: &mut Preemption, steady: &GroupStatus) {
        for &(tie, pods) in &steady.ties {
            let group = preemption.workload;
            for done in 0..pods {
                if self.pods_tried == MAX_PODS {
                    preemption.untried += pods - done;
                    break;
                }
                self.pods_tried += 1;
                if !self.place(PendingPod { group, tie }, preemption) {
                    break;
                }
                preemption.placed += 1;
            }
        }
    }

    /// Returns whether the pod gets a node.
    fn place(&mut self, pod: PendingPod, preemption: &mut Preemption) -> bool {
        // An earlier eviction may have freed more than it needed.
        if self.scheduler.retry(&mut self.snapshot, pod) {
            return true;
        }
        let standing = Standing {
            priorities: self.priorities,
            tenants: &self.tenants,
            budgets: &self.heeded,
            allowed: &self.allowed,
        };
        let Some(candidate) = self
            .scheduler
            .find_victims(&mut self.snapshot, pod, &standing)
        else {
            return false;
        };
        self.evict(&candidate, preemption);
        self.scheduler
            .add_pods(&mut self.snapshot, pod.group, candidate.node, 1);
        true
    }

    fn evict(&mut self, candidate: &Candidate, preemption: &mut Preemption) {
        let node = candidate.node;
        for &(workload, pods) in &candidate.victims {
            self.scheduler
                .remove_pods(&mut self.snapshot, workload, node, pods);
            let mut earlier = preemption.victims.iter_mut();
            match earlier.find(|it| (it.workload, it.node) == (workload, node)) {
                Some(victims) => victims.pods += pods,
                None => preemption.victims.push(Victims {
                    workload,
                    node,
                    pods,
                }),
            }
            for &budget in self.budgets.of(workload) {
                self.allowed[budget] = self.allowed[budget].saturating_sub(pods);
            }
        }
        preemption.violations += candidate.violations;
    }
}

/// Unlike the Eviction API, the scheduler overlooks an empty selector, and a pod with no labels.
fn heeded_budgets(cluster: &Cluster, budgets: &Budgets) -> Vec<Vec<usize>> {
    let mut heeded = Vec::new();
    for (index, workload) in cluster.workloads.iter().enumerate() {
        let mut own = budgets.of(index).to_vec();
        own.retain(|&budget| {
            let selector = budgets.all[budget].spec.selector.as_ref();
            selector.is_some_and(|it| !it.0.is_empty())
                && !workload.spec.template.labels.0.is_empty()
        });
        heeded.push(own);
    }
    heeded
}

/// None if neither a class nor a pod in the input tells it.
fn priority(cluster: &Cluster, workload: &WorkloadState) -> Option<i64> {
    let stated = latest_pod(workload).and_then(|pod| pod.priority);
    let stated = stated.or(workload.spec.template.priority);
    match &workload.pod.priority_class {
        _ if workload.spec.is_summary => None,
        Some(class) => stated.or(cluster.classes.priority(class)),
        None => Some(stated.unwrap_or(0)),
    }
}

fn never_preempts(cluster: &Cluster, workload: &WorkloadState) -> bool {
    let class = workload.pod.priority_class.as_deref();
    class.is_some_and(|class| cluster.classes.never_preempts(class))
        || latest_pod(workload)
            .unwrap_or(&workload.spec.template)
            .never_preempts
}
