//! The disruption controller: how many evictions each PodDisruptionBudget allows.

use std::rc::Rc;

use foldhash::HashMap;

use crate::engine::kube::count::MAX_REPLICAS;
use crate::engine::kube::{Cluster, WorkloadState};
use crate::engine::model::{Body, Bound, Budget, Count, Object, Portion};

#[derive(Default)]
pub struct Budgets {
    /// In input order.
    pub all: Vec<BudgetState>,
    /// By workload: the budgets that select its pods. It is empty if there are no budgets.
    by_workload: Vec<Vec<usize>>,
}

pub struct BudgetState {
    pub object: Rc<Object>,
    pub spec: Rc<Budget>,
    pub namespace: String,
    /// The workloads whose pods it selects.
    pub members: Vec<usize>,
    pub health: Health,
}

/// The pods under a budget, counted.
#[derive(Clone, Copy, Default)]
pub struct Health {
    /// All that exist, Pending or not.
    pub pods: u64,
    /// Those that are on a node.
    pub running: u64,
    /// Those that are ready too.
    pub healthy: u64,
    /// The replicas that their controllers ask for: upstream's `getExpectedScale`.
    pub scale: u64,
    /// A member whose controller has no `scale`, such as a Job. The controller gives up on it.
    pub unscalable: Option<usize>,
}

impl Budgets {
    pub fn new(cluster: &Cluster) -> Budgets {
        if cluster.budgets.is_empty() {
            return Budgets::default();
        }
        let mut by_namespace: HashMap<&str, usize> = HashMap::default();
        for namespace in &cluster.namespaces {
            by_namespace.insert(&namespace.name, namespace.index);
        }
        let mut budgets = Budgets {
            all: Vec::new(),
            by_workload: vec![Vec::new(); cluster.workloads.len()],
        };
        for (namespace, object) in &cluster.budgets {
            let Body::Budget(spec) = &object.body else {
                continue;
            };
            let mut members = Vec::new();
            if let (Some(selector), Some(&index)) = (&spec.selector, by_namespace.get(&**namespace))
            {
                for &member in &cluster.namespaces[index].workloads {
                    let workload = &cluster.workloads[member];
                    if workload.admitted > 0 && selector.matches(&workload.spec.template.labels) {
                        members.push(member);
                        budgets.by_workload[member].push(budgets.all.len());
                    }
                }
            }
            budgets.all.push(BudgetState {
                object: object.clone(),
                spec: spec.clone(),
                namespace: namespace.clone(),
                health: Health::of(cluster, spec, &members),
                members,
            });
        }
        budgets
    }

    /// The budgets that select a workload's pods.
    pub fn of(&self, workload: usize) -> &[usize] {
        self.by_workload.get(workload).map_or(&[], Vec::as_slice)
    }
}

impl BudgetState {
    pub fn name(&self) -> &str {
        &self.object.meta.name
    }

    /// Its `disruptionsAllowed` once this many of its healthy pods are gone.
    pub fn allowed_without(&self, gone: u64) -> u64 {
        self.health.allowed(self.spec.bound).saturating_sub(gone)
    }
}

impl Health {
    /// A pod that has a node is taken to be ready, unless a dumped budget's status says otherwise.
    pub fn of(cluster: &Cluster, budget: &Budget, members: &[usize]) -> Health {
        let mut health = Health::default();
        for &member in members {
            let workload = &cluster.workloads[member];
            health.pods += workload.admitted;
            health.running += match &cluster.placement {
                Some(placement) => placement.snapshot.groups[member].scheduled,
                None => workload.admitted,
            };
            match workload.scale() {
                Some(scale) => health.scale += scale,
                None => health.unscalable = Some(member),
            }
        }
        health.healthy = health.running;

        let workloads = || members.iter().map(|&member| &cluster.workloads[member]);
        let Some(status) = budget.status else {
            return health;
        };
        if workloads().all(WorkloadState::is_pod_of_absent_owner) {
            // The input may hold only some of its pods, or none.
            health.pods = status.expected_pods;
            health.scale = status.expected_pods;
            health.running = status.expected_pods;
            health.healthy = status.current_healthy;
        } else if workloads().all(|workload| workload.object.meta.live) {
            let unready = status.expected_pods.saturating_sub(status.current_healthy);
            health.healthy = health.healthy.min(health.pods.saturating_sub(unready));
        }
        health
    }

    /// `expectedPods` and `desiredHealthy`, as upstream's `getExpectedPodCount` has them. None if it
    /// fails. Both kinds of percentage round up.
    pub fn expected_and_desired(&self, bound: Option<Bound>) -> Option<(u64, u64)> {
        let in_range = |number: i64| (number.max(0) as u64).min(MAX_REPLICAS);
        let pods_in = |portion| match portion {
            Portion::Pods(pods) => in_range(pods),
            Portion::Percent(percent) => self.scale.saturating_mul(in_range(percent)).div_ceil(100),
        };
        match bound {
            None => Some((0, 0)),
            Some(Bound::MinAvailable(Portion::Pods(pods))) => Some((self.pods, in_range(pods))),
            Some(_) if self.unscalable.is_some() => None,
            Some(Bound::MinAvailable(portion)) => Some((self.scale, pods_in(portion))),
            Some(Bound::MaxUnavailable(portion)) => {
                Some((self.scale, self.scale.saturating_sub(pods_in(portion))))
            }
        }
    }

    /// The same, were every replica there and ready.
    pub fn with_all_healthy(self) -> Health {
        let pods = self.pods.max(self.scale);
        Health {
            pods,
            running: pods,
            healthy: pods,
            ..self
        }
    }

    /// `disruptionsAllowed`.
    pub fn allowed(&self, bound: Option<Bound>) -> u64 {
        match self.expected_and_desired(bound) {
            Some((1.., desired)) => self.healthy.saturating_sub(desired),
            _ => 0,
        }
    }
}

impl WorkloadState {
    /// A drain leaves the pods of a DaemonSet, and static pods, where they are.
    pub fn is_evicted_by_drain(&self) -> bool {
        !self.is_daemon() && !self.spec.is_static && self.owner_of_pod() != Some("DaemonSet")
    }

    /// A Pod with no controller is gone for good once it is evicted.
    pub fn is_bare_pod(&self) -> bool {
        // A node's table of pods does not show their owners.
        matches!(self.spec.count, Count::Single)
            && self.owner_of_pod().is_none()
            && !self.spec.is_summary
    }

    fn is_pod_of_absent_owner(&self) -> bool {
        self.owner_of_pod().is_some()
    }

    /// For a Pod, the kind of its controller.
    fn owner_of_pod(&self) -> Option<&str> {
        match (&self.spec.count, &self.object.meta.owner) {
            (Count::Single, Some(owner)) => Some(&owner.kind),
            _ => None,
        }
    }

    /// What it adds to a budget's expected pods. None if its controller has no `scale`.
    fn scale(&self) -> Option<u64> {
        match (&self.spec.count, self.owner_of_pod()) {
            (Count::Replicas(_), _) => Some(self.replicas.steady),
            (Count::PerNode | Count::Run { .. }, _) => None,
            (Count::Single, Some("DaemonSet" | "Job" | "Node")) => None,
            (Count::Single, owner) => Some(owner.is_some().into()),
        }
    }
}
