//! An empty cluster after the input has been applied to it.

use std::rc::Rc;

use super::classes::Classes;
use super::count::Level;
use super::karpenter::NotLaunched;
use super::namespace::Namespace;
use super::nodes::ClusterNodes;
use super::object_index::Duplicate;
use super::placement::Placement;
use super::refusal::Refusal;
use super::storage::Storage;
use super::workload_state::WorkloadState;
use crate::engine::model::Object;
use crate::engine::quantity::Amounts;

#[derive(Default)]
pub struct Cluster {
    /// In input order.
    pub workloads: Vec<WorkloadState>,
    /// Those that hold a workload, a claim or a policy, in input order.
    pub namespaces: Vec<Namespace>,
    pub cluster_nodes: ClusterNodes,
    /// The workloads with pods that Karpenter would launch no node for, and why.
    pub not_launched: Vec<(usize, NotLaunched)>,
    /// None without nodes.
    pub placement: Option<Placement>,
    /// Whether the input holds measurements or incidents.
    pub has_observations: bool,
    pub classes: Classes,
    pub storage: Storage,
    /// The objects other than workloads that the API server refuses.
    pub refused: Vec<(Rc<Object>, Refusal)>,
    /// Each PodDisruptionBudget, after the name of its namespace.
    pub budgets: Vec<(String, Rc<Object>)>,
    pub duplicates: Vec<Duplicate>,
}

impl Cluster {
    pub fn workload(&self, id: &str) -> Option<&WorkloadState> {
        self.workloads.iter().find(|workload| workload.id == id)
    }

    /// Why Karpenter would launch no node for some pods of the workload with this index.
    pub fn not_launched(&self, workload: usize) -> Option<NotLaunched> {
        let own = self
            .not_launched
            .iter()
            .filter(|(index, _)| *index == workload);
        own.map(|(_, reason)| *reason).max()
    }

    pub fn workloads_in<'a>(
        &'a self,
        namespace: &'a Namespace,
    ) -> impl Iterator<Item = &'a WorkloadState> + Clone {
        namespace
            .workloads
            .iter()
            .map(|&index| &self.workloads[index])
    }

    /// The namespace's workloads that are not ticked off.
    pub fn counted_in<'a>(
        &'a self,
        namespace: &'a Namespace,
    ) -> impl Iterator<Item = &'a WorkloadState> + Clone {
        self.workloads_in(namespace)
            .filter(|workload| !workload.left_out)
    }

    /// What a namespace asks for, admitted or not, by quota key.
    pub fn total(&self, namespace: &Namespace, level: Level) -> Amounts {
        let mut total = Amounts::default();
        for workload in self.workloads_in(namespace) {
            total.add_all(&workload.charge, workload.replicas.at(level));
        }
        total.add_all(&namespace.claims, 1);
        total
    }
}
