//! The pods that every node of a pool runs, and that are no workloads of the input.

use std::rc::Rc;

use foldhash::HashMap;

use super::cluster_nodes::ClusterNodes;
use super::node::NodeInfo;
use super::provider_agents::assumed;
use super::provisioner::Provisioner;
use crate::engine::model::Agent;
use crate::engine::quantity::Amounts;

/// A DaemonSet's pod or a static pod, which runs on a pasted Node.
pub struct DaemonPod<'a> {
    pub node: &'a str,
    /// The DaemonSet's name, or the static pod's without that of its node.
    pub name: &'a str,
    pub is_static: bool,
    pub requests: &'a Amounts,
}

/// How many nodes of one pool run an agent, and the most that it requests on any of them.
struct Tally {
    agent: Agent,
    is_static: bool,
    nodes: usize,
}

impl Tally {
    /// A partial dump lists the pods of some nodes only, so `listed_nodes` counts just those.
    fn would_run_on_a_new_node(&self, listed_nodes: usize) -> bool {
        // The static pods of a lone node are mostly its control plane.
        let is_unique = self.is_static && self.nodes == 1 && self.agent.name != "kube-proxy";
        !is_unique && 2 * self.nodes >= listed_nodes
    }
}

impl ClusterNodes {
    /// A node of Karpenter's with its pool's taints and agents, and no labels or size yet.
    pub fn blank_node(&self, provisioner: &Provisioner) -> NodeInfo {
        NodeInfo {
            taints: provisioner.spec.taints.clone(),
            agents: self.agents_of(provisioner),
            is_described: true,
            span: provisioner.span,
            ..NodeInfo::default()
        }
    }

    /// What its pasted Nodes run, or else the provider's.
    fn agents_of(&self, provisioner: &Provisioner) -> Rc<[Agent]> {
        let mut templates = self.pools.iter().map(|pool| &pool.template);
        if let Some(own) = templates.find(|it| provisioner.owns(it) && !it.agents.is_empty()) {
            return own.agents.clone();
        }
        if provisioner.spec.is_auto_mode {
            return Rc::default();
        }
        assumed(None, provisioner.spec.provider, &self.daemon_sets)
    }

    /// Gives the nodes that may be added to a pasted pool the `pods` that its others run.
    pub fn learn_agents(&mut self, pods: &[DaemonPod]) {
        let mut by_node: HashMap<&str, Vec<&DaemonPod>> = HashMap::default();
        for pod in pods {
            by_node.entry(pod.node).or_default().push(pod);
        }
        for pool in &mut self.pools {
            if pool.description.is_some() {
                continue;
            }
            let mut tallies = Vec::new();
            let mut listed_nodes = 0;
            for &member in &pool.members {
                if let Some(pods) = by_node.get(&*self.nodes[member].name) {
                    listed_nodes += 1;
                    pods.iter().for_each(|pod| count(&mut tallies, pod));
                }
            }
            tallies.retain(|tally| tally.would_run_on_a_new_node(listed_nodes));
            pool.template.agents = tallies.into_iter().map(|tally| tally.agent).collect();
        }
    }
}

fn count(tallies: &mut Vec<Tally>, pod: &DaemonPod) {
    /// More than any node runs, so that pods with made-up owners cost no more than this each.
    const MAX_TALLIES: usize = 250;
    if let Some(tally) = tallies.iter_mut().find(|it| it.agent.name == pod.name) {
        tally.nodes += 1;
        tally.agent.requests.raise_to(pod.requests);
    } else if tallies.len() < MAX_TALLIES {
        tallies.push(Tally {
            agent: Agent {
                name: pod.name.to_owned(),
                requests: pod.requests.clone(),
            },
            is_static: pod.is_static,
            nodes: 1,
        });
    }
}
