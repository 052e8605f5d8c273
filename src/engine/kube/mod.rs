//! What the API server, the controllers, the scheduler and the kubelet would do. It has no opinions and no wording.

pub mod admission;
pub mod charge;
pub mod classes;
pub mod count;
pub mod create;
mod gather;
pub mod limit_range;
pub mod nodes;
mod owners;
pub mod placement;
pub mod pod;
pub mod quota;
pub mod refusal;
pub mod rollout;
pub mod runtime;
pub mod scheduler;
mod validate;
pub mod workload_state;

use std::rc::Rc;

use super::model::{Inventory, Object};
use super::quantity::Amounts;
use super::settings::{Install, Settings};
use classes::Classes;
use count::Level;
pub use gather::Duplicate;
use limit_range::Limits;
use nodes::ClusterNodes;
use placement::Placement;
use quota::QuotaState;
use refusal::Refusal;
use rollout::{Shortfall, Verdict};
pub use workload_state::WorkloadState;

/// An empty cluster after the input has been applied to it.
#[derive(Default)]
pub struct Cluster {
    /// In input order.
    pub workloads: Vec<WorkloadState>,
    /// Those that hold a workload, a claim or a policy, in input order.
    pub namespaces: Vec<Namespace>,
    pub fleet: ClusterNodes,
    /// None without nodes.
    pub placement: Option<Placement>,
    /// Whether the input holds measurements or incidents.
    pub has_observations: bool,
    pub classes: Classes,
    /// The objects other than workloads that the API server refuses.
    pub refused: Vec<(Rc<Object>, Refusal)>,
    pub duplicates: Vec<Duplicate>,
}

#[derive(Default)]
pub struct Namespace {
    /// Its place in [`Cluster::namespaces`].
    pub index: usize,
    pub name: String,
    /// Its Namespace object, if the input has one.
    pub object: Option<Rc<Object>>,
    /// Indices into [`Cluster::workloads`].
    pub workloads: Vec<usize>,
    /// Everything in it but its policies, in input order.
    pub members: Vec<Member>,
    pub limit_ranges: Vec<Limits>,
    pub quotas: Vec<QuotaState>,
    /// What its claims ask for, apart from those of its workloads.
    pub claims: Amounts,
    /// The verdict on all its workloads rolling together, if any falls under a quota.
    pub upgrade: Option<Verdict>,
    /// What they lack for that.
    pub upgrade_shortfall: Option<Shortfall>,
    /// Its members among [`Cluster::refused`], as indices.
    pub refused: Vec<usize>,
}

pub enum Member {
    /// An index into [`Cluster::workloads`].
    Workload(usize),
    Other(Rc<Object>),
    /// An object from a dump that a workload accounts for, but for a quota's count: an old ReplicaSet, a finished Pod.
    Leftover(Rc<Object>),
}

impl Cluster {
    /// A policy with no namespace for which `is_house_rule` holds applies to every namespace that has workloads.
    pub fn new(
        inventory: &Inventory,
        is_house_rule: &dyn Fn(&Object) -> bool,
        settings: &Settings,
        before: Option<&Cluster>,
    ) -> Cluster {
        let mut cluster = gather::gather(inventory, is_house_rule, settings);
        for workload in &mut cluster.workloads {
            workload.count(settings, workload.daemon_nodes(&cluster.fleet));
            workload.create_pod(&cluster.namespaces[workload.namespace], &cluster.classes);
        }
        let before = before.filter(|_| settings.install == Install::Upgrade);
        admission::apply(&mut cluster, settings, before);
        rollout::judge(&mut cluster, settings);
        cluster.placement = cluster.place();
        cluster
    }

    pub fn workload(&self, id: &str) -> Option<&WorkloadState> {
        self.workloads.iter().find(|workload| workload.id == id)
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
