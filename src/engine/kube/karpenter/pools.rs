//! Turns node claims into nodes of the cluster, with a pool for each kind of them.

use std::rc::Rc;

use super::claim::NodeClaim;
use super::launcher::{Launcher, NotLaunched};
use crate::engine::kube::Cluster;
use crate::engine::kube::nodes::{
    CAPACITY_TYPE, ClusterNodes, HOSTNAME, INSTANCE_TYPE, NodeInfo, NodePool,
};
use crate::engine::kube::scheduler::{PodGroup, Scheduler, Snapshot, daemon_runs_on};
use crate::engine::model::{Machine, PoolNodes, Prices};

/// The cluster's nodes with those that Karpenter would add in steady state, and the workloads that
/// it would leave pending. None without a Karpenter NodePool.
pub fn launch_for(cluster: &Cluster) -> Option<(ClusterNodes, Vec<(usize, NotLaunched)>)> {
    let before = &cluster.cluster_nodes;
    if before.provisioners.is_empty() {
        return None;
    }
    let groups = cluster.pod_groups();
    let follows_nodes = |group: usize| cluster.workloads[group].follows_nodes();
    let launcher = Launcher::new(before, &groups, &follows_nodes)?;
    let snapshot = Scheduler::new(&before.nodes, &groups).run();
    let launch = launcher.launch(&snapshot, None);

    let mut after = before.clone();
    if !launch.claims.is_empty() {
        nominate_placed_pods(&mut after, &groups, &snapshot);
    }
    for (number, claim) in launch.claims.iter().enumerate() {
        let node = launched_node(&launcher, claim, number + 1);
        add_node(&mut after, claim, node);
    }
    let refused = launch.refused.iter();
    Some((
        after,
        refused.map(|(batch, why)| (batch.group, *why)).collect(),
    ))
}

/// They were placed before the new nodes came, and would crowd out the pods that those are for.
fn nominate_placed_pods(
    cluster_nodes: &mut ClusterNodes,
    groups: &[PodGroup],
    snapshot: &Snapshot,
) {
    for (index, group) in groups.iter().enumerate() {
        if group.pinned_to.is_some() {
            continue;
        }
        for (node, pods) in snapshot.groups[index].nodes() {
            let node = &mut cluster_nodes.nodes[node];
            let running = group.running_on.iter().filter(|name| ***name == *node.name);
            let placed = pods.saturating_sub(running.count() as u64);
            if placed > 0 {
                Rc::make_mut(node).nominated.push((index, placed));
            }
        }
    }
}

fn launched_node(launcher: &Launcher, claim: &NodeClaim, number: usize) -> NodeInfo {
    let provisioner = &launcher.cluster_nodes.provisioners[claim.provisioner];
    let offer = &provisioner.offers()[claim.offer];
    let name = format!("{}-launched-{number}", provisioner.name);
    let mut node = NodeInfo {
        name: name.as_str().into(),
        labels: claim.labels.clone(),
        size: offer.size.clone(),
        nominated: claim.pods.clone(),
        ..launcher.cluster_nodes.blank_node(provisioner)
    };
    node.labels.0.extend_from_slice(&offer.labels.0);
    node.labels.0.push((HOSTNAME.to_owned(), name));
    for &group in launcher.daemons() {
        let template = launcher.groups[group].daemon;
        if template.is_some_and(|template| daemon_runs_on(&node, template)) {
            node.nominated.push((group, 1));
        }
    }
    node
}

fn add_node(cluster_nodes: &mut ClusterNodes, claim: &NodeClaim, mut node: NodeInfo) {
    let is_alike = |pool: &NodePool| {
        pool.launched_by == Some(claim.provisioner)
            && pool.instance_type() == node.labels.get(INSTANCE_TYPE)
            && pool
                .description
                .as_ref()
                .is_some_and(|it| it.labels == claim.choices.0)
    };
    let found = cluster_nodes.pools.iter().position(is_alike);
    node.pool = found.unwrap_or(cluster_nodes.pools.len());
    if found.is_none() {
        let pool = new_pool(cluster_nodes, claim, &node);
        cluster_nodes.pools.push(pool);
    }
    let pool = &mut cluster_nodes.pools[node.pool];
    pool.members.push(cluster_nodes.nodes.len());
    if let Some(zone) = node.zone()
        && !pool.zones.iter().any(|known| known == zone)
    {
        pool.zones.push(zone.to_owned());
    }
    cluster_nodes.nodes.push(Rc::new(node));
}

/// It has the NodePool's name, with a number if that is taken.
fn new_pool(cluster_nodes: &ClusterNodes, claim: &NodeClaim, node: &NodeInfo) -> NodePool {
    let provisioner = &cluster_nodes.provisioners[claim.provisioner];
    let mut name = provisioner.name.clone();
    let mut uses = 1;
    while cluster_nodes.pools.iter().any(|pool| pool.name == name) {
        uses += 1;
        name = format!("{}-{uses}", provisioner.name);
    }
    let instance_type = provisioner.offers()[claim.offer].instance_type;
    NodePool {
        name,
        members: Vec::new(),
        zones: Vec::new(),
        spot: node.labels.get(CAPACITY_TYPE) == Some("spot"),
        prices: Prices::default(),
        description: Some(PoolNodes {
            machine: Machine::InstanceType(instance_type.name.to_owned()),
            provider: None,
            max_pods: provisioner.class.max_pods,
            disk: provisioner.class.disk,
            gpus: None,
            count: 0,
            zones: node.zone().into_iter().map(str::to_owned).collect(),
            labels: claim.choices.0.clone(),
            taints: node.taints.clone(),
            agents: Some(node.agents.to_vec()),
        }),
        launched_by: Some(claim.provisioner),
        template: NodeInfo {
            nominated: Vec::new(),
            ..node.clone()
        },
    }
}
