//! The smallest changes that would let a workload's pending pods schedule. Each is tried first.

use std::rc::Rc;

use super::demand::{Demand, least_where};
use super::pod_change::pending_because_of;
use crate::engine::kube::Cluster;
use crate::engine::kube::nodes::{ClusterNodes, NodeInfo};
use crate::engine::kube::scheduler::{Filter, PodGroup, Reason, Snapshot, untolerated_taints};
use crate::engine::model::{MAX_NODES, PodTerm, Scheduling, Spanned, Taint, Toleration};
use crate::engine::quantity::{Dimension, Key, Quantity};

/// Pools beyond this many are not tried.
const MAX_POOLS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    Uncordon,
    Tolerate {
        /// The name of a pool, or of a Karpenter NodePool.
        pool: String,
        taints: Vec<Taint>,
        /// The pods that stay Pending even so, which are fewer than now.
        pending: u64,
    },
    /// The largest request that fits.
    Request {
        resource: Key,
        amount: Quantity,
    },
    AddNodes {
        pool: usize,
        nodes: usize,
    },
    Drop(Constraint),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constraint {
    Selection,
    HostPorts,
    Spread,
    Affinity,
    AntiAffinity,
}

impl Constraint {
    const ALL: [Constraint; 5] = [
        Constraint::Selection,
        Constraint::HostPorts,
        Constraint::Spread,
        Constraint::Affinity,
        Constraint::AntiAffinity,
    ];

    /// Returns whether there was anything to drop.
    fn drop_from(self, pod: &mut Scheduling) -> bool {
        let is_required = |term: &PodTerm| term.weight.is_none();
        match self {
            Constraint::Selection => {
                let had_terms = pod.node_terms.take().is_some();
                remove(&mut pod.node_selector.0, |_| true) || had_terms
            }
            Constraint::HostPorts => remove(&mut pod.host_ports, |_| true),
            Constraint::Spread => remove(&mut pod.spread, |spread| spread.required),
            Constraint::Affinity => remove(&mut pod.pod_terms, |term| {
                is_required(term) && !term.is_anti_affinity
            }),
            Constraint::AntiAffinity => remove(&mut pod.pod_terms, |term| {
                is_required(term) && term.is_anti_affinity
            }),
        }
    }
}

/// Returns whether any item was removed.
fn remove<T>(items: &mut Vec<T>, is_meant: impl Fn(&T) -> bool) -> bool {
    let before = items.len();
    items.retain(|item| !is_meant(item));
    items.len() < before
}

/// Something to add to a pod's spec.
pub enum SpecAddition {
    TolerateAll,
    Tolerations(Vec<Taint>),
    /// A key and its value.
    NodeSelector(String, String),
}

impl SpecAddition {
    fn apply(&self, pod: &mut Scheduling) {
        match self {
            SpecAddition::TolerateAll => pod.tolerations.push(Spanned::default()),
            SpecAddition::Tolerations(taints) => {
                for Taint { key, value, effect } in taints.iter().cloned() {
                    let value = Toleration {
                        key,
                        value: Some(value),
                        effect: Some(effect),
                    };
                    pod.tolerations.push(Spanned {
                        value,
                        ..Spanned::default()
                    });
                }
            }
            SpecAddition::NodeSelector(key, value) => {
                pod.node_selector.0.push((key.clone(), value.clone()));
            }
        }
    }

    /// The pods that it would leave Pending: the workload's own, and those that others lose.
    pub fn pending_with(&self, cluster: &Cluster, workload: usize) -> u64 {
        let Some(placement) = &cluster.placement else {
            return 0;
        };
        let mut template = cluster.workloads[workload].spec.template.scheduling.clone();
        self.apply(&mut template);
        let search = RemedySearch {
            demand: &Demand::of(cluster).on_any_nodes(),
            cluster_nodes: &cluster.cluster_nodes,
            steady: &placement.snapshot,
            group: workload,
        };
        search.pending_with(|group| {
            self.apply(group.scheduling.to_mut());
            if group.daemon.is_some() {
                group.daemon = Some(&template);
            }
        })
    }
}

/// Each pool by its name, with the taints that would keep a pod off a new node of it.
fn taints_against<'a>(
    cluster_nodes: &'a ClusterNodes,
    pod: &Scheduling,
) -> Vec<(&'a str, Vec<Taint>)> {
    let against = |node: &NodeInfo| untolerated_taints(node, pod, false).cloned().collect();
    let mut all = Vec::new();
    for pool in &cluster_nodes.pools {
        all.push((pool.name.as_str(), against(&pool.template)));
    }
    for provisioner in cluster_nodes.provisioners.iter() {
        all.push((
            &provisioner.name,
            against(&cluster_nodes.blank_node(provisioner)),
        ));
    }
    all
}

impl Demand<'_> {
    pub fn remedies(
        &self,
        cluster_nodes: &ClusterNodes,
        steady: &Snapshot,
        group: usize,
    ) -> Vec<Remedy> {
        let search = RemedySearch::new(self, cluster_nodes, steady, group);
        let pools = 0..cluster_nodes.pools.len().min(MAX_POOLS);
        let mut remedies = Vec::from_iter(search.uncordon());
        remedies.extend(search.tolerations());
        for (resource, request) in self.groups[group].requests.iter() {
            remedies.extend(search.lower_request(resource, request));
        }
        for pool in pools {
            remedies.extend(search.add_nodes(pool));
        }
        for constraint in Constraint::ALL {
            remedies.extend(search.drop_constraint(constraint));
        }
        remedies
    }

    /// Those that a fix could write into the workload, and that answer the scheduler's complaints.
    /// They take fewer tries.
    pub fn own_remedies(
        &self,
        cluster_nodes: &ClusterNodes,
        steady: &Snapshot,
        group: usize,
    ) -> Vec<Remedy> {
        let search = RemedySearch::new(self, cluster_nodes, steady, group);
        let mut remedies = search.tolerations();
        let fit_error = steady.groups[group].fit_error.iter();
        for (reason, _) in fit_error.flat_map(|error| &error.reasons) {
            remedies.extend(match reason {
                Reason::Insufficient(resource) => {
                    search.lower_request(resource, self.groups[group].requests.of(resource))
                }
                Reason::Filter(Filter::NodeAffinity) => {
                    search.drop_constraint(Constraint::Selection)
                }
                Reason::Filter(Filter::PodTopologySpread | Filter::SpreadLabel) => {
                    search.drop_constraint(Constraint::Spread)
                }
                Reason::Filter(_) => None,
            });
        }
        let mut distinct = Vec::new();
        for remedy in remedies {
            if !distinct.contains(&remedy) {
                distinct.push(remedy);
            }
        }
        distinct
    }
}

/// Tries changes for the sake of one group.
struct RemedySearch<'a> {
    demand: &'a Demand<'a>,
    cluster_nodes: &'a ClusterNodes,
    steady: &'a Snapshot,
    group: usize,
}

impl<'a> RemedySearch<'a> {
    fn new(
        demand: &'a Demand<'a>,
        cluster_nodes: &'a ClusterNodes,
        steady: &'a Snapshot,
        group: usize,
    ) -> Self {
        RemedySearch {
            demand,
            cluster_nodes,
            steady,
            group,
        }
    }

    fn uncordon(&self) -> Option<Remedy> {
        if !self
            .cluster_nodes
            .nodes
            .iter()
            .any(|node| node.unschedulable)
        {
            return None;
        }
        let mut uncordoned = self.cluster_nodes.clone();
        for node in uncordoned.nodes.iter_mut().map(Rc::make_mut) {
            node.unschedulable = false;
            node.taints
                .retain(|taint| taint.key != "node.kubernetes.io/unschedulable");
        }
        self.schedules(&uncordoned, self.demand)
            .then_some(Remedy::Uncordon)
    }

    /// One for each set of taints whose toleration leaves fewer pods Pending.
    fn tolerations(&self) -> Vec<Remedy> {
        let pod = &self.demand.groups[self.group].scheduling;
        let (mut tried, mut remedies) = (Vec::new(), Vec::new());
        for (pool, taints) in taints_against(self.cluster_nodes, pod) {
            if taints.is_empty() || tried.contains(&taints) || tried.len() == MAX_POOLS {
                continue;
            }
            tried.push(taints.clone());
            let addition = SpecAddition::Tolerations(taints.clone());
            let pending = self.pending_with(|group| addition.apply(group.scheduling.to_mut()));
            if pending < self.steady.groups[self.group].pending {
                remedies.push(Remedy::Tolerate {
                    pool: pool.to_owned(),
                    taints,
                    pending,
                });
            }
        }
        remedies
    }

    fn lower_request(&self, resource: &Key, request: Quantity) -> Option<Remedy> {
        let step = match Dimension::of(resource) {
            Dimension::Cores => Quantity::from_millis(10),
            Dimension::Bytes => Quantity::from_mebibytes(1),
            Dimension::Count => Quantity::from_units(1),
        };
        let fits = |steps: u64| {
            self.schedules_with(|group| group.requests.to_mut().set(resource.clone(), step * steps))
        };
        if request < step || !fits(1) {
            return None;
        }
        let above_request = request.div_floor(step).saturating_add(1);
        let first_too_large = least_where(2, above_request, |steps| !fits(steps));
        Some(Remedy::Request {
            resource: resource.clone(),
            amount: step * (first_too_large - 1),
        })
    }

    fn add_nodes(&self, pool: usize) -> Option<Remedy> {
        // Karpenter has launched all that it would, and `not_launched` says what holds it back.
        let template = &self.cluster_nodes.pools[pool].template;
        if self
            .cluster_nodes
            .provisioners
            .iter()
            .any(|it| it.owns(template))
        {
            return None;
        }
        let demand = self.demand.on_any_nodes();
        let helps = |added: u64| {
            let mut counts = self.cluster_nodes.counts();
            counts[pool] += added as usize;
            self.schedules(&self.cluster_nodes.resized(&counts), &demand)
        };
        // Pods that are ahead of it in the input, and its own spread, may need nodes too.
        let pending = self.steady.groups.iter().map(|status| status.pending);
        let pending = pending.fold(0, u64::saturating_add);
        let zones = self.cluster_nodes.pools[pool].zones.len().max(2) as u64;
        let plenty = pending.saturating_mul(zones).min(MAX_NODES as u64);
        if !helps(plenty) {
            return None;
        }
        Some(Remedy::AddNodes {
            pool,
            nodes: least_where(1, plenty, helps) as usize,
        })
    }

    fn drop_constraint(&self, constraint: Constraint) -> Option<Remedy> {
        let mut pod = Scheduling::clone(&self.demand.groups[self.group].scheduling);
        let helps = constraint.drop_from(&mut pod)
            && self.schedules_with(|group| *group.scheduling.to_mut() = pod);
        helps.then_some(Remedy::Drop(constraint))
    }

    fn schedules_with(&self, change: impl FnOnce(&mut PodGroup<'a>)) -> bool {
        self.pending_with(change) == 0
    }

    fn pending_with(&self, change: impl FnOnce(&mut PodGroup<'a>)) -> u64 {
        let mut demand = self.demand.clone();
        change(&mut demand.groups[self.group]);
        self.pending(self.cluster_nodes, &demand)
    }

    /// All the group's pods schedule, and no other group has more pending than before.
    fn schedules(&self, cluster_nodes: &ClusterNodes, demand: &Demand) -> bool {
        self.pending(cluster_nodes, demand) == 0
    }

    fn pending(&self, cluster_nodes: &ClusterNodes, demand: &Demand) -> u64 {
        let after = demand.pending_on(cluster_nodes);
        pending_because_of(&[self.group], self.steady, &after)
    }
}
