//! Sorts pasted Nodes into pools.

use std::rc::Rc;

use foldhash::HashMap;

use super::instances::Size;
use super::{ClusterNodes, INSTANCE_TYPE, NodeInfo, NodePool, Prices};
use crate::engine::model::{Meta, Node, Taint};

const POOL_LABELS: [&str; 10] = [
    "eks.amazonaws.com/nodegroup",
    "alpha.eksctl.io/nodegroup-name",
    "karpenter.sh/nodepool",
    "cloud.google.com/gke-nodepool",
    "kubernetes.azure.com/agentpool",
    "agentpool",
    "kops.k8s.io/instancegroup",
    "doks.digitalocean.com/node-pool",
    "nodepool",
    "pool",
];

/// Labels and their values that mark a node which the provider may take back.
const SPOT_LABELS: [(&str, &str); 6] = [
    ("eks.amazonaws.com/capacityType", "SPOT"),
    ("karpenter.sh/capacity-type", "spot"),
    ("node.kubernetes.io/lifecycle", "spot"),
    ("cloud.google.com/gke-spot", "true"),
    ("cloud.google.com/gke-preemptible", "true"),
    ("kubernetes.azure.com/scalesetpriority", "spot"),
];

impl ClusterNodes {
    /// A pool is the nodes with one pool label, size, set of taints and capacity type.
    pub(super) fn add_pasted(&mut self, pasted: &[(&Meta, &Node)]) {
        let mut pools: HashMap<String, usize> = HashMap::default();
        for (meta, node) in pasted {
            let mut machine = NodeInfo::new(meta, node);
            let spot = SPOT_LABELS
                .iter()
                .any(|(key, value)| meta.labels.get(key) == Some(value));
            machine.pool = *pools
                .entry(likeness(&machine, spot))
                .or_insert(self.pools.len());
            if machine.pool == self.pools.len() {
                let taints = machine
                    .taints
                    .iter()
                    .filter(|taint| !is_passing(taint))
                    .cloned()
                    .collect();
                self.pools.push(NodePool {
                    name: String::new(),
                    zones: Vec::new(),
                    spot,
                    prices: Prices::default(),
                    description: None,
                    members: Vec::new(),
                    template: NodeInfo {
                        taints,
                        unschedulable: false,
                        ..machine.clone()
                    },
                });
            }
            let pool = &mut self.pools[machine.pool];
            pool.members.push(self.nodes.len());
            let new_zone = machine
                .zone()
                .filter(|zone| !pool.zones.iter().any(|known| known == zone));
            pool.zones.extend(new_zone.map(str::to_owned));
            self.nodes.push(Rc::new(machine));
        }
        let mut taken: HashMap<String, usize> = HashMap::default();
        for index in 0..self.pools.len() {
            let name = self.natural_name(&self.pools[index]).to_owned();
            let uses = taken.entry(name.clone()).or_default();
            *uses += 1;
            self.pools[index].name = if *uses == 1 {
                name
            } else {
                format!("{name}-{uses}")
            };
        }
    }

    fn natural_name<'a>(&'a self, pool: &'a NodePool) -> &'a str {
        let first = &*pool.template.name;
        let shared = pool.members.iter().fold(first, |shared, node| {
            let name = &self.nodes[*node].name;
            let end = shared
                .char_indices()
                .zip(name.chars())
                .find(|((_, own), other)| own != other);
            end.map_or(shared, |((end, _), _)| &shared[..end])
        });
        let stem = shared.trim_end_matches(|c: char| !c.is_ascii_alphabetic());
        let by_names = if pool.members.len() == 1 {
            first
        } else if stem.len() > 1 {
            stem
        } else {
            "nodes"
        };
        pool_label(&pool.template)
            .or(pool.instance_type().filter(|_| pool.members.len() > 1))
            .unwrap_or(by_names)
    }
}

impl NodeInfo {
    fn new(meta: &Meta, node: &Node) -> NodeInfo {
        let (capacity, allocatable) = (node.capacity.amounts(), node.allocatable.amounts());
        let size = match (capacity.is_empty(), allocatable.is_empty()) {
            (_, true) => Size {
                allocatable: capacity.clone(),
                capacity,
            },
            (true, _) => Size {
                capacity: allocatable.clone(),
                allocatable,
            },
            _ => Size {
                capacity,
                allocatable,
            },
        };
        NodeInfo {
            name: meta.name.as_str().into(),
            labels: meta.labels.clone(),
            taints: node.taints.clone(),
            unschedulable: node.unschedulable,
            size,
            pool: 0,
            span: meta.span,
        }
    }
}

/// A taint that tells of a node's condition today, and not of what its pool is for.
pub fn is_passing(taint: &Taint) -> bool {
    const PASSING: [&str; 5] = [
        "node.kubernetes.io/",
        "node.cloudprovider.kubernetes.io/",
        "ToBeDeletedByClusterAutoscaler",
        "DeletionCandidateOfClusterAutoscaler",
        "karpenter.sh/disrupt",
    ];
    PASSING.iter().any(|prefix| taint.key.starts_with(prefix))
}

fn pool_label(node: &NodeInfo) -> Option<&str> {
    POOL_LABELS.iter().find_map(|key| node.labels.get(key))
}

/// The same for nodes of one pool. Their memory differs by a few pages, so it is rounded.
fn likeness(node: &NodeInfo, spot: bool) -> String {
    let capacity = &node.size.capacity;
    let (cpu, memory) = (
        capacity.of("cpu").millis(),
        (capacity.of("memory").units() + (1 << 28)) >> 29,
    );
    let (pool, kind) = (
        pool_label(node).unwrap_or_default(),
        node.labels.get(INSTANCE_TYPE).unwrap_or_default(),
    );
    let mut likeness = format!("{pool} {kind} {spot} {cpu} {memory}");
    for taint in node.taints.iter().filter(|taint| !is_passing(taint)) {
        likeness += &format!(" {taint}");
    }
    likeness
}
