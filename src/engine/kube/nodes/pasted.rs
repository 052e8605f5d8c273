//! Sorts pasted Nodes into pools.

use std::rc::Rc;

use foldhash::HashMap;

use super::node::{INSTANCE_TYPE, NodeInfo, Size, is_transient};
use super::pool::NodePool;
use crate::engine::model::{Meta, Node, Prices, Taint};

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

/// What the nodes of one pool have in common.
#[derive(PartialEq, Eq, Hash)]
struct PoolKey {
    pool_label: Option<String>,
    instance_type: Option<String>,
    spot: bool,
    millicores: i128,
    /// Rounded, since their memory differs by a few pages.
    half_gibibytes: i128,
    taints: Vec<Taint>,
}

impl PoolKey {
    fn of(node: &NodeInfo) -> PoolKey {
        let capacity = &node.size.capacity;
        let has_label = |&(key, value): &(&str, &str)| node.labels.get(key) == Some(value);
        PoolKey {
            pool_label: pool_label(node).map(String::from),
            instance_type: node.labels.get(INSTANCE_TYPE).map(String::from),
            spot: SPOT_LABELS.iter().any(has_label),
            millicores: capacity.of("cpu").millis(),
            half_gibibytes: (capacity.of("memory").units() + (1 << 28)) >> 29,
            taints: node
                .taints
                .iter()
                .filter(|taint| !is_transient(taint))
                .cloned()
                .collect(),
        }
    }
}

pub fn sort_into_pools(pasted: &[(&Meta, &Node)]) -> (Vec<Rc<NodeInfo>>, Vec<NodePool>) {
    let mut nodes = Vec::with_capacity(pasted.len());
    let mut pools: Vec<NodePool> = Vec::new();
    let mut pool_by_key = HashMap::default();
    for (meta, node) in pasted {
        let mut node = node_info(meta, node);
        node.pool = *pool_by_key
            .entry(PoolKey::of(&node))
            .or_insert_with_key(|key| {
                pools.push(NodePool {
                    name: String::new(),
                    members: Vec::new(),
                    zones: Vec::new(),
                    spot: key.spot,
                    prices: Prices::default(),
                    description: None,
                    launched_by: None,
                    template: NodeInfo {
                        taints: key.taints.clone(),
                        unschedulable: false,
                        pool: pools.len(),
                        ..node.clone()
                    },
                });
                pools.len() - 1
            });
        let pool = &mut pools[node.pool];
        pool.members.push(nodes.len());
        if let Some(zone) = node.zone()
            && !pool.zones.iter().any(|known| known == zone)
        {
            pool.zones.push(zone.to_owned());
        }
        nodes.push(Rc::new(node));
    }

    let mut uses_by_name: HashMap<String, usize> = HashMap::default();
    for pool in &mut pools {
        let name = pool_name(pool, &nodes).to_owned();
        let uses = uses_by_name.entry(name.clone()).or_default();
        *uses += 1;
        pool.name = if *uses == 1 {
            name
        } else {
            format!("{name}-{uses}")
        };
    }
    (nodes, pools)
}

/// Capacity and allocatable each stand in for the other.
fn node_info(meta: &Meta, node: &Node) -> NodeInfo {
    let mut size = Size {
        capacity: node.capacity.amounts(),
        allocatable: node.allocatable.amounts(),
    };
    if size.allocatable.is_empty() {
        size.allocatable = size.capacity.clone();
    } else if size.capacity.is_empty() {
        size.capacity = size.allocatable.clone();
    }
    NodeInfo {
        name: meta.name.as_str().into(),
        labels: meta.labels.clone(),
        taints: node.all_taints(),
        unschedulable: node.unschedulable,
        size,
        span: meta.span,
        ..NodeInfo::default()
    }
}

fn pool_label(node: &NodeInfo) -> Option<&str> {
    POOL_LABELS.iter().find_map(|key| node.labels.get(key))
}

fn pool_name<'a>(pool: &'a NodePool, nodes: &[Rc<NodeInfo>]) -> &'a str {
    if let Some(label) = pool_label(&pool.template) {
        return label;
    }
    let mut name = &*pool.template.name;
    if pool.members.len() == 1 {
        return name;
    }
    if let Some(instance_type) = pool.instance_type() {
        return instance_type;
    }
    for &member in &pool.members {
        let mut pairs = name.char_indices().zip(nodes[member].name.chars());
        if let Some(((end, _), _)) = pairs.find(|((_, ours), theirs)| ours != theirs) {
            name = &name[..end];
        }
    }
    let common_start = name.trim_end_matches(|c: char| !c.is_ascii_alphabetic());
    if common_start.len() > 1 {
        common_start
    } else {
        "nodes"
    }
}
