//! Pods that request no CPU or no memory. They make any nodes look roomy, and any plan cheap.

use std::borrow::Cow;

use crate::engine::kube::{Cluster, WorkloadState};
use crate::engine::quantity::Amounts;
use crate::engine::settings::{PlanSettings, SizedFor};

pub struct Unrequested<'a> {
    cluster: &'a Cluster,
    settings: &'a PlanSettings,
    level: SizedFor,
}

impl<'a> Unrequested<'a> {
    pub fn new(cluster: &'a Cluster, settings: &'a PlanSettings, level: SizedFor) -> Self {
        Unrequested {
            cluster,
            settings,
            level,
        }
    }

    /// How many pods request none of all these resources.
    pub fn pods(&self, resources: &[&str]) -> u64 {
        let workloads = 0..self.cluster.workloads.len();
        let pods = workloads.map(|workload| self.pods_of(workload, resources));
        pods.fold(0, u64::saturating_add)
    }

    /// The same, unless the user has assumed a size for them.
    pub fn unsized_pods(&self, resource: &str) -> u64 {
        if self.is_assumed(resource) {
            0
        } else {
            self.pods(&[resource])
        }
    }

    /// How many pods lack one request or the other, with no size assumed for it.
    pub fn pods_of_unknown_size(&self) -> u64 {
        let (cpu, memory) = (self.unsized_pods("cpu"), self.unsized_pods("memory"));
        let counted_twice = self.pods(&["cpu", "memory"]).min(cpu).min(memory);
        cpu.saturating_add(memory - counted_twice)
    }

    /// Whether these workloads, or DaemonSets beside them, use an amount of it that is not known.
    pub fn hides(&self, resource: &str, workloads: &[usize]) -> bool {
        let all = &self.cluster.workloads;
        let daemons = (0..all.len()).filter(|&it| all[it].is_daemon());
        let mut on_the_nodes = workloads.iter().copied().chain(daemons);
        !self.is_assumed(resource) && on_the_nodes.any(|it| self.pods_of(it, &[resource]) > 0)
    }

    fn is_assumed(&self, resource: &str) -> bool {
        let mut assumed = self.settings.assumed().into_iter();
        assumed.any(|(own, amount)| own == resource && amount.is_some())
    }

    fn pods_of(&self, workload: usize, resources: &[&str]) -> u64 {
        let workload = &self.cluster.workloads[workload];
        let requests = &workload.pod.effective.requests;
        if resources.iter().any(|it| requests.of(it).is_positive()) {
            0
        } else {
            workload.planned_pods(self.level)
        }
    }
}

impl WorkloadState {
    /// Pods that admission holds back do not get to the scheduler at any level.
    pub fn planned_pods(&self, level: SizedFor) -> u64 {
        if level == SizedFor::Max && self.refusal.is_none() {
            self.replicas.max
        } else {
            self.admitted
        }
    }
}

/// A pod's requests, with the assumed CPU or memory where it requests none.
pub fn requests_with_assumed<'a>(
    requests: &'a Amounts,
    settings: &PlanSettings,
) -> Cow<'a, Amounts> {
    let mut requests = Cow::Borrowed(requests);
    for (resource, assumed) in settings.assumed() {
        if let Some(amount) = assumed
            && requests.of(resource).is_zero()
        {
            requests.to_mut().set(resource, amount);
        }
    }
    requests
}
