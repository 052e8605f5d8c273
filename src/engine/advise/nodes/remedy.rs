//! The smallest changes that would let a workload's pending pods schedule. Each is tried before it is offered.

use std::rc::Rc;

use super::{Demand, least};
use crate::engine::kube::Cluster;
use crate::engine::kube::nodes::{ClusterNodes, MAX_NODES, NodeInfo, NodePool};
use crate::engine::kube::scheduler::{Layout, Scheduler, Subject, barring_taints};
use crate::engine::model::{Scheduling, Spanned, Taint, Toleration};
use crate::engine::quantity::{Dimension, Key, Quantity};

/// Pools beyond this many are not tried.
const MAX_POOLS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    Uncordon,
    Tolerate {
        pool: usize,
        taints: Vec<Taint>,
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
        let size = |pod: &Scheduling| {
            let selection = pod.node_selector.0.len() + usize::from(pod.node_terms.is_some());
            selection + pod.host_ports.len() + pod.spread.len() + pod.pod_terms.len()
        };
        let before = size(pod);
        match self {
            Constraint::Selection => (pod.node_selector, pod.node_terms) = Default::default(),
            Constraint::HostPorts => pod.host_ports.clear(),
            Constraint::Spread => pod.spread.retain(|spread| !spread.required),
            Constraint::Affinity => pod
                .pod_terms
                .retain(|term| term.repels || term.weight.is_some()),
            Constraint::AntiAffinity => pod
                .pod_terms
                .retain(|term| !term.repels || term.weight.is_some()),
        }
        size(pod) < before
    }
}

/// Something to add to a pod's spec.
pub enum Steering {
    TolerateAll,
    Tolerate(Vec<Taint>),
    /// A node selector of one label.
    Select(String, String),
}

impl Steering {
    fn apply(&self, pod: &mut Scheduling) {
        let mut tolerate = |value| {
            pod.tolerations.push(Spanned {
                value,
                ..Spanned::default()
            })
        };
        match self {
            Steering::TolerateAll => tolerate(Toleration::default()),
            Steering::Tolerate(taints) => {
                taints
                    .iter()
                    .cloned()
                    .for_each(|Taint { key, value, effect }| {
                        tolerate(Toleration {
                            key,
                            value: Some(value),
                            effect: Some(effect),
                        });
                    })
            }
            Steering::Select(key, value) => pod.node_selector.0.push((key.clone(), value.clone())),
        }
    }
}

/// The taints that would keep a pod off a new node of the pool.
pub fn taints_against(pool: &NodePool, pod: &Scheduling) -> Vec<Taint> {
    barring_taints(&pool.template, pod, false)
        .cloned()
        .collect()
}

struct Patient<'a> {
    demand: &'a Demand<'a>,
    fleet: &'a ClusterNodes,
    rest: &'a Layout,
    index: usize,
}

impl Demand<'_> {
    /// With this change all of the workload's pods schedule, and no other workload pays for it.
    pub fn is_helped_by(&self, cluster: &Cluster, index: usize, steering: &Steering) -> bool {
        let Some(placement) = &cluster.placement else {
            return false;
        };
        let mut template = cluster.workloads[index].spec.template.scheduling.clone();
        steering.apply(&mut template);
        let demand = self.on_any_nodes();
        let patient = Patient {
            demand: &demand,
            fleet: &cluster.fleet,
            rest: &placement.layout,
            index,
        };
        patient.is_cured_by(&|subject| {
            steering.apply(subject.scheduling.to_mut());
            subject.daemon = subject.daemon.and(Some(&template));
        })
    }

    pub fn remedies(&self, fleet: &ClusterNodes, rest: &Layout, subject: usize) -> Vec<Remedy> {
        let patient = Patient {
            demand: self,
            fleet,
            rest,
            index: subject,
        };
        let pools = 0..fleet.pools.len().min(MAX_POOLS);
        let mut remedies: Vec<Remedy> = patient.uncordon().into_iter().collect();
        remedies.extend(pools.clone().filter_map(|pool| patient.tolerate(pool)));
        remedies.extend(
            self.subjects[subject]
                .requests
                .iter()
                .filter_map(|(name, amount)| patient.shrink(name, amount)),
        );
        remedies.extend(pools.filter_map(|pool| patient.add_nodes(pool)));
        remedies.extend(
            Constraint::ALL
                .into_iter()
                .filter(|constraint| patient.can_drop(*constraint))
                .map(Remedy::Drop),
        );
        remedies
    }
}

impl<'a> Patient<'a> {
    fn uncordon(&self) -> Option<Remedy> {
        self.fleet.nodes.iter().find(|node| node.unschedulable)?;
        let open = |node: &Rc<NodeInfo>| {
            let taints = node
                .taints
                .iter()
                .filter(|taint| taint.key != "node.kubernetes.io/unschedulable");
            Rc::new(NodeInfo {
                unschedulable: false,
                taints: taints.cloned().collect(),
                ..NodeInfo::clone(node)
            })
        };
        let nodes: Vec<_> = self.fleet.nodes.iter().map(open).collect();
        self.is_cured(&nodes, &self.demand.subjects)
            .then_some(Remedy::Uncordon)
    }

    fn tolerate(&self, pool: usize) -> Option<Remedy> {
        let taints = taints_against(
            &self.fleet.pools[pool],
            &self.demand.subjects[self.index].scheduling,
        );
        let steering = Steering::Tolerate(taints.clone());
        let helps = !taints.is_empty()
            && self.is_cured_by(&|subject| steering.apply(subject.scheduling.to_mut()));
        helps.then_some(Remedy::Tolerate { pool, taints })
    }

    fn shrink(&self, resource: &Key, request: Quantity) -> Option<Remedy> {
        let step = match Dimension::of(resource) {
            Dimension::Cores => Quantity::from_millis(10),
            Dimension::Bytes => Quantity::from_mebibytes(1),
            Dimension::Count => Quantity::from_units(1),
        };
        let fits = |steps: u64| {
            self.is_cured_by(&|subject| {
                subject
                    .requests
                    .to_mut()
                    .set(resource.clone(), step * steps)
            })
        };
        let too_many = request.div_floor(step).saturating_add(1);
        (too_many > 1 && fits(1)).then(|| {
            let steps = least(2, too_many, &mut |steps| !fits(steps)) - 1;
            Remedy::Request {
                resource: resource.clone(),
                amount: step * steps,
            }
        })
    }

    fn add_nodes(&self, pool: usize) -> Option<Remedy> {
        let (demand, present) = (self.demand.on_any_nodes(), self.fleet.counts());
        let mut helps = |added: u64| {
            let mut counts = present.clone();
            counts[pool] += added as usize;
            self.is_cured(&self.fleet.resized(&counts).nodes, &demand.subjects)
        };
        // Pods that are ahead of it in the input, and its own spread, may need nodes too.
        let waiting = self
            .rest
            .outcomes
            .iter()
            .fold(0_u64, |sum, outcome| sum.saturating_add(outcome.pending));
        let plenty = waiting
            .saturating_mul(self.fleet.pools[pool].zones.len().max(2) as u64)
            .min(MAX_NODES as u64);
        helps(plenty).then(|| Remedy::AddNodes {
            pool,
            nodes: least(1, plenty, &mut helps) as usize,
        })
    }

    fn can_drop(&self, constraint: Constraint) -> bool {
        let mut pod = Scheduling::clone(&self.demand.subjects[self.index].scheduling);
        constraint.drop_from(&mut pod)
            && self.is_cured_by(&|subject| *subject.scheduling.to_mut() = pod.clone())
    }

    fn is_cured_by(&self, change: &dyn Fn(&mut Subject<'a>)) -> bool {
        let mut subjects = self.demand.subjects.clone();
        change(&mut subjects[self.index]);
        self.is_cured(&self.fleet.nodes, &subjects)
    }

    /// All its pods schedule, and no other workload pays for it.
    fn is_cured(&self, nodes: &[Rc<NodeInfo>], subjects: &[Subject]) -> bool {
        let after = Scheduler::new(nodes, subjects).run().outcomes;
        after[self.index].pending == 0
            && after
                .iter()
                .zip(&self.rest.outcomes)
                .all(|(after, before)| after.pending <= before.pending)
    }
}
