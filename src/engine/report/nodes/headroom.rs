//! The scenarios, in words.

use serde::{Deserialize, Serialize};

use crate::engine::advise::nodes::{Demand, Scenario, Trial};
use crate::engine::facts::Facts;
use crate::engine::kube::placement::Placement;
use crate::engine::rules::disks_left_behind;
use crate::text::{Language, Phrase};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Headroom {
    pub scenario: Scenario,
    /// The pods left pending in the worst case. None if it has not been tried.
    pub pending: Option<u64>,
    pub message: Phrase,
    /// None until it is searched for.
    pub nodes_needed: Option<NodesNeeded>,
}

/// The fewest nodes that were found to get through a scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodesNeeded {
    /// Empty if no number of nodes will do.
    pub pools: Vec<PoolCount>,
    /// Those that Karpenter would launch on top.
    pub launched: usize,
    /// The pods that stay Pending even so.
    pub pending: u64,
    /// The same in words.
    pub lines: Vec<Phrase>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PoolCount {
    pub name: String,
    pub nodes: usize,
}

impl Headroom {
    pub fn title(&self, language: Language) -> Phrase {
        match self.scenario {
            Scenario::Rest => language.nodes_scenario_rest(),
            Scenario::Maximum => language.nodes_scenario_maximum(),
            Scenario::Rollout => language.nodes_scenario_rollout(),
            Scenario::NodeLoss => language.nodes_scenario_node(),
            Scenario::ZoneLoss => language.nodes_scenario_zone(),
            Scenario::SpotLoss => language.nodes_scenario_spot(),
        }
    }

    pub(super) fn new(facts: &Facts, scenario: Scenario, trial: Option<&Trial>) -> Headroom {
        let language = facts.settings.language;
        let Some(trial) = trial else {
            return Headroom {
                scenario,
                pending: None,
                message: language.nodes_not_tried(),
                nodes_needed: None,
            };
        };
        let names = language.names(
            trial
                .pending
                .iter()
                .map(|(workload, _)| facts.cluster.workloads[*workload].label()),
        );
        let is_sample =
            scenario == Scenario::NodeLoss && trial.tried < facts.cluster.cluster_nodes.nodes.len();
        let message = match (trial.pods(), &trial.lost) {
            (0, _) if trial.launched > 0 => language.karpenter_fits(trial.launched as u64),
            (0, _) if is_sample => language.nodes_fits_sample(trial.tried as u64),
            (0, _) => language.nodes_fits(),
            (pods, Some(lost)) => language.nodes_pending_without(lost, pods, &names),
            (pods, None) => language.nodes_pending(pods, &names),
        };
        let disks = disks_left_behind(facts, trial);
        Headroom {
            scenario,
            pending: Some(trial.pods()),
            message: match disks {
                Some(disks) => language.disks_after_outcome(&message, &disks),
                None => message,
            },
            nodes_needed: None,
        }
    }
}

pub(super) fn on_demand(facts: &Facts, placement: &Placement, scenario: Scenario) -> Headroom {
    let cluster = &facts.cluster;
    let trial =
        Demand::of(cluster).simulate(&cluster.cluster_nodes, Some(&placement.snapshot), scenario);
    Headroom::new(facts, scenario, Some(&trial))
}

pub(super) fn nodes_needed(
    facts: &Facts,
    placement: &Placement,
    scenario: Scenario,
) -> NodesNeeded {
    let (language, cluster_nodes) = (facts.settings.language, &facts.cluster.cluster_nodes);
    let demand = Demand::of(&facts.cluster);
    let trial = demand.simulate(cluster_nodes, Some(&placement.snapshot), scenario);
    if !cluster_nodes.provisioners.is_empty() {
        return left_to_karpenter(facts, &trial);
    }
    let needed = demand.nodes_needed(cluster_nodes, scenario, trial.pods());
    let hopeless = |line| NodesNeeded {
        pools: Vec::new(),
        launched: 0,
        pending: needed.pending,
        lines: vec![line],
    };
    if needed.pending > 0 && needed.is_at_limit() {
        return hopeless(language.nodes_needed_too_many(needed.pending));
    }
    let mut pairs = needed.counts.iter().zip(&cluster_nodes.pools);
    if needed.pending > 0 && pairs.all(|(count, pool)| *count <= pool.members.len()) {
        return hopeless(language.nodes_needed_no_use());
    }
    let (mut pools, mut lines) = (Vec::new(), Vec::new());
    for (pool, &count) in cluster_nodes.pools.iter().zip(&needed.counts) {
        pools.push(PoolCount {
            name: pool.name.clone(),
            nodes: count,
        });
        lines.push(match count.saturating_sub(pool.members.len()) {
            0 => language.nodes_needed(count as u64, &pool.name),
            more => language.nodes_needed_more(count as u64, &pool.name, more as u64),
        });
    }
    if needed.pending > 0 {
        lines.push(language.nodes_needed_partly(needed.pending));
    }
    NodesNeeded {
        pools,
        launched: 0,
        pending: needed.pending,
        lines,
    }
}

/// Where Karpenter decides the number of nodes, there is none to search for.
fn left_to_karpenter(facts: &Facts, trial: &Trial) -> NodesNeeded {
    let language = facts.settings.language;
    let (mut pools, mut lines) = (Vec::new(), Vec::new());
    for pool in &facts.cluster.cluster_nodes.pools {
        let (name, nodes) = (pool.name.clone(), pool.members.len());
        lines.push(language.nodes_needed(nodes as u64, &name));
        pools.push(PoolCount { name, nodes });
    }
    if trial.launched > 0 {
        lines.push(language.karpenter_needed(trial.launched as u64));
    } else if trial.pods() > 0 {
        lines.push(language.karpenter_needed_none());
    }
    NodesNeeded {
        pools,
        launched: trial.launched,
        pending: trial.pods(),
        lines,
    }
}
