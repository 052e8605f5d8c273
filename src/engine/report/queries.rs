//! What-ifs about QoS and quotas, answered when someone opens them.

use serde::{Deserialize, Serialize};

use crate::engine::advise::capacity::{self, Method};
use crate::engine::facts::Facts;
use crate::engine::kube::rollout::Verdict;
use crate::engine::quantity::Amounts;
use crate::engine::query::Query;
use crate::engine::rules::fix::Fix;
use crate::engine::rules::make_guaranteed;
use crate::text::Phrase;

/// The fixes that make a workload's pods Guaranteed, the likelier first.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MakeGuaranteed {
    pub workload: String,
}

impl Query for MakeGuaranteed {
    const NAME: &'static str = "make-guaranteed";
    type Answer = Vec<Fix>;

    fn answer(self, facts: &Facts) -> Vec<Fix> {
        facts
            .cluster
            .workload(&self.workload)
            .map(|workload| make_guaranteed(facts, workload))
            .unwrap_or_default()
    }
}

/// How many replicas of a workload its quotas hold. None if they set no bound, or refuse its pods
/// outright.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct HowManyFit {
    pub workload: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Capacity {
    /// In the steady state.
    pub fit: u64,
    /// The key that runs out first.
    pub key: String,
    /// The most that roll at full speed.
    pub roll: u64,
    /// The most that roll at all.
    pub roll_slowly: u64,
}

impl Query for HowManyFit {
    const NAME: &'static str = "how-many-fit";
    type Answer = Option<Capacity>;

    fn answer(self, facts: &Facts) -> Option<Capacity> {
        let (cluster, settings) = (&facts.cluster, &facts.settings);
        let workload = cluster.workload(&self.workload)?;
        let (room, _, key) = capacity::room(cluster, workload)?;
        let fit = room.saturating_add(workload.admitted);
        let [roll, roll_slowly] = [Verdict::Fits, Verdict::Slow]
            .map(|verdict| capacity::most_that_roll(cluster, workload, fit, verdict, settings));
        Some(Capacity {
            fit,
            key: key.into_owned(),
            roll,
            roll_slowly,
        })
    }
}

/// The usual ways to size a namespace's quota, smallest first, and what each does to a rollout.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct WhyThisMuch {
    pub namespace: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Alternative {
    pub method: Phrase,
    pub quota: Amounts,
    /// For everything rolling together.
    pub verdict: Verdict,
    pub consequence: Phrase,
}

impl Query for WhyThisMuch {
    const NAME: &'static str = "why-this-much";
    type Answer = Vec<Alternative>;

    fn answer(self, facts: &Facts) -> Vec<Alternative> {
        let language = facts.settings.language;
        let Some(at) = facts
            .cluster
            .namespaces
            .iter()
            .position(|namespace| namespace.name == self.namespace)
        else {
            return Vec::new();
        };
        let methods = [
            (Method::Steady, language.method_steady()),
            (Method::Surge, language.method_surge()),
            (Method::PlusTwo, language.method_plus_two()),
            (Method::Draining, language.method_draining()),
        ];
        let alternative = |(method, name)| {
            let outcome = capacity::try_method(
                &facts.cluster,
                &facts.cluster.namespaces[at],
                &facts.suggestions[at],
                method,
                &facts.settings,
            );
            let consequence = match (outcome.worst_alone, outcome.together) {
                (Verdict::Stuck, _) => language.method_sticks(),
                (Verdict::Slow, _) => language.method_slows(),
                (Verdict::Fits, Verdict::Fits) => language.method_fits(),
                (Verdict::Fits, _) => language.method_slows_together(),
            };
            Alternative {
                method: name,
                quota: outcome.quota,
                verdict: outcome.together,
                consequence,
            }
        };
        methods.into_iter().map(alternative).collect()
    }
}
