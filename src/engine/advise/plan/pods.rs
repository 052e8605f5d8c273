//! The pods that a plan is for.

use std::borrow::Cow;

use crate::engine::advise::nodes::{Demand, requests_with_assumed};
use crate::engine::kube::Cluster;
use crate::engine::kube::nodes::HOSTNAME;
use crate::engine::kube::scheduler::PodGroup;
use crate::engine::model::PodTerm;
use crate::engine::settings::{PlanSettings, SizedFor};

/// One group for each of the cluster's workloads, in the same order.
#[derive(Clone)]
pub struct Pods<'a> {
    pub groups: Vec<PodGroup<'a>>,
    /// By group: the pods that its autoscaler adds once the steady state is placed.
    pub added: Vec<u64>,
}

impl<'a> Pods<'a> {
    pub fn new(cluster: &'a Cluster, settings: &PlanSettings) -> Pods<'a> {
        let Demand {
            mut groups, growth, ..
        } = Demand::of(cluster).on_empty_nodes();
        for group in &mut groups {
            if let Cow::Owned(requests) = requests_with_assumed(&group.requests, settings) {
                group.non_zero_requests.to_mut().raise_to(&requests);
                group.requests = Cow::Owned(requests);
            }
        }
        let added = growth.iter().map(|growth| match settings.sized_for {
            SizedFor::Steady => 0,
            SizedFor::Max => growth.to_max_replicas,
        });
        Pods {
            groups,
            added: added.collect(),
        }
    }

    pub fn count(&self, group: usize) -> u64 {
        self.groups[group].count.saturating_add(self.added[group])
    }

    /// Leaves out some pods of a group, or all of a DaemonSet.
    pub fn leave_out(&mut self, group: usize, pods: u64) {
        let left = match self.groups[group].daemon {
            Some(_) => 0,
            None => self.count(group).saturating_sub(pods),
        };
        let steady = left.min(self.groups[group].count);
        (self.groups[group].count, self.added[group]) = (steady, left - steady);
    }

    /// The groups that have pods, and are no DaemonSets.
    pub fn replicated(&self) -> impl Iterator<Item = usize> {
        (0..self.groups.len())
            .filter(|&group| self.groups[group].daemon.is_none() && self.count(group) > 0)
    }

    /// No two of its pods can share a node.
    pub fn is_one_a_node(&self, group: usize) -> bool {
        let group = &self.groups[group];
        let repels_itself = |term: &PodTerm| {
            let selector = term.pods.labels.as_ref();
            is_required_anti_affinity(term)
                && term.topology_key == HOSTNAME
                && term.namespaces.is_empty()
                && term.namespace_selector.is_none()
                && term.pods.different_keys.is_empty()
                && selector.is_some_and(|selector| selector.matches(group.labels))
        };
        let scheduling = &group.scheduling;
        !scheduling.host_ports.is_empty() || scheduling.pod_terms.iter().any(repels_itself)
    }

    /// The most nodes that a group's rules could call for, however large the nodes are.
    pub fn most_nodes_by_rules(&self, group: usize) -> u64 {
        let scheduling = &self.groups[group].scheduling;
        let keeps_apart = !scheduling.host_ports.is_empty()
            || scheduling.pod_terms.iter().any(is_required_anti_affinity);
        let mut most = if keeps_apart { self.count(group) } else { 0 };
        for spread in &scheduling.spread {
            most = most.max(spread.min_domains.unsigned_abs());
        }
        most
    }
}

fn is_required_anti_affinity(term: &PodTerm) -> bool {
    term.is_anti_affinity && term.weight.is_none()
}
