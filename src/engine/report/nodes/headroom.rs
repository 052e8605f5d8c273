//! The scenarios, in words.

use serde::{Deserialize, Serialize};

use crate::engine::advise::nodes::{Demand, Scenario, Trial};
use crate::engine::facts::Facts;
use crate::text::{Language, Phrase};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Headroom {
    pub scenario: Scenario,
    /// The pods left pending in the worst case. None if it has not been tried.
    pub pending: Option<u64>,
    pub message: Phrase,
}

impl Headroom {
    pub fn title(&self, say: Language) -> Phrase {
        match self.scenario {
            Scenario::Rest => say.nodes_scenario_rest(),
            Scenario::Maximum => say.nodes_scenario_maximum(),
            Scenario::Rollout => say.nodes_scenario_rollout(),
            Scenario::NodeLoss => say.nodes_scenario_node(),
            Scenario::ZoneLoss => say.nodes_scenario_zone(),
            Scenario::SpotLoss => say.nodes_scenario_spot(),
        }
    }
    pub(super) fn new(facts: &Facts, scenario: Scenario, trial: Option<&Trial>) -> Headroom {
        let say = facts.settings.language;
        let Some(trial) = trial else {
            return Headroom {
                scenario,
                pending: None,
                message: say.nodes_not_tried(),
            };
        };
        let names = say.names(
            trial
                .pending
                .iter()
                .map(|(workload, _)| facts.cluster.workloads[*workload].name()),
        );
        let is_sample =
            scenario == Scenario::NodeLoss && trial.tried < facts.cluster.fleet.nodes.len();
        let message = match (trial.pods(), &trial.lost) {
            (0, _) if is_sample => say.nodes_fits_sample(trial.tried as u64),
            (0, _) => say.nodes_fits(),
            (pods, Some(lost)) => say.nodes_pending_without(lost, pods, &names),
            (pods, None) => say.nodes_pending(pods, &names),
        };
        Headroom {
            scenario,
            pending: Some(trial.pods()),
            message,
        }
    }
}

pub(super) fn on_demand(facts: &Facts, scenario: Scenario) -> Headroom {
    Headroom::new(
        facts,
        scenario,
        Demand::of(&facts.cluster)
            .play(&facts.cluster, scenario)
            .as_ref(),
    )
}

/// A line for each pool.
pub(super) fn nodes_needed(facts: &Facts, scenario: Scenario) -> Option<Vec<Phrase>> {
    let (say, cluster) = (facts.settings.language, &facts.cluster);
    let demand = Demand::of(cluster);
    let trial = demand.play(cluster, scenario)?;
    let sizing = demand.nodes_needed(&cluster.fleet, scenario, trial.pods());
    let counts = cluster
        .fleet
        .pools
        .iter()
        .zip(&sizing.counts)
        .map(
            |(pool, &count)| match count.checked_sub(pool.members.len()) {
                Some(more @ 1..) => say.nodes_needed_more(count as u64, &pool.name, more as u64),
                _ => say.nodes_needed(count as u64, &pool.name),
            },
        );
    Some(match sizing.stranded {
        0 => counts.collect(),
        pods if sizing.is_at_limit() => vec![say.nodes_needed_too_many(pods)],
        pods if pods == trial.pods() => vec![say.nodes_needed_no_use()],
        pods => counts.chain([say.nodes_needed_partly(pods)]).collect(),
    })
}
