//! What each Karpenter NodePool might launch.

use serde::{Deserialize, Serialize};

use crate::engine::facts::Facts;
use crate::engine::kube::karpenter::NotLaunched;
use crate::engine::kube::nodes::Provisioner;
use crate::text::{Language, Phrase};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct KarpenterReport {
    pub name: String,
    /// How many types of the catalogue its requirements allow.
    pub allowed_types: usize,
    /// In steady state.
    pub launches: Vec<Launched>,
    /// Its limits leave pods Pending.
    pub at_limit: bool,
    pub message: Phrase,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Launched {
    pub instance_type: String,
    pub count: usize,
}

impl KarpenterReport {
    pub(super) fn all(facts: &Facts) -> Vec<KarpenterReport> {
        let provisioners = 0..facts.cluster.cluster_nodes.provisioners.len();
        provisioners
            .map(|index| KarpenterReport::new(facts, index))
            .collect()
    }

    fn new(facts: &Facts, index: usize) -> KarpenterReport {
        let cluster = &facts.cluster;
        let provisioner = &cluster.cluster_nodes.provisioners[index];
        let mut launches: Vec<Launched> = Vec::new();
        for pool in &cluster.cluster_nodes.pools {
            let Some(name) = pool
                .instance_type()
                .filter(|_| pool.launched_by == Some(index))
            else {
                continue;
            };
            match launches.iter_mut().find(|it| it.instance_type == name) {
                Some(launched) => launched.count += pool.members.len(),
                None => launches.push(Launched {
                    instance_type: name.to_owned(),
                    count: pool.members.len(),
                }),
            }
        }
        let is_held_back =
            |&workload: &usize| cluster.not_launched(workload) == Some(NotLaunched::Limit(index));
        let at_limit = facts.nodes.pending.iter().any(is_held_back);
        KarpenterReport {
            name: provisioner.name.clone(),
            allowed_types: provisioner.offers().len(),
            message: message(facts.settings.language, provisioner, &launches, at_limit),
            launches,
            at_limit,
        }
    }
}

fn message(
    language: Language,
    provisioner: &Provisioner,
    launches: &[Launched],
    at_limit: bool,
) -> Phrase {
    let (name, offers) = (provisioner.name.as_str(), provisioner.offers());
    let Some(cheapest) = offers.first() else {
        return language.karpenter_allows_none(name);
    };
    let cheapest = cheapest.instance_type.name;
    let mut sentences = vec![language.karpenter_allows(name, offers.len() as u64, cheapest)];
    if !launches.is_empty() {
        let kinds = launches
            .iter()
            .map(|it| format!("{} × {}", it.count, it.instance_type));
        let kinds: Vec<String> = kinds.collect();
        sentences
            .push(language.karpenter_launches(&language.names(kinds.iter().map(String::as_str))));
    } else if !at_limit {
        sentences.push(language.karpenter_launches_none());
    }
    if at_limit {
        sentences.push(language.karpenter_at_limit());
    }
    let unchecked: Vec<&str> = provisioner.unchecked_keys().collect();
    if !unchecked.is_empty() {
        sentences.push(language.karpenter_unchecked(&language.codes(unchecked)));
    }
    language.sentences(sentences)
}
