//! Why Karpenter would leave a workload's pods Pending.

use crate::engine::facts::Facts;
use crate::engine::kube::Cluster;
use crate::engine::kube::karpenter::{MAX_CLAIMS, NotLaunched};
use crate::engine::kube::nodes::Provisioner;
use crate::text::{Language, Phrase};

pub fn why_not_launched(facts: &Facts, workload: usize) -> Option<Phrase> {
    let (language, cluster) = (facts.settings.language, &facts.cluster);
    Some(match cluster.not_launched(workload)? {
        NotLaunched::Unmatched if has_only_karpenter_nodes(cluster) => {
            language.karpenter_unmatched_alone()
        }
        NotLaunched::Unmatched => language.karpenter_unmatched(),
        NotLaunched::TooLarge => language.karpenter_too_large(),
        NotLaunched::UnknownTypes => language.karpenter_unknown_types(),
        NotLaunched::Constraints => language.karpenter_constraints(),
        NotLaunched::TooMany => language.karpenter_too_many(MAX_CLAIMS as u64),
        NotLaunched::Limit(index) => {
            let provisioner = &cluster.cluster_nodes.provisioners[index];
            language.karpenter_limit(&provisioner.name, &limits(language, provisioner))
        }
    })
}

/// The pods may well run in a real cluster, on nodes that podfit cannot know of.
pub fn may_be_launched_after_all(cluster: &Cluster, workload: usize) -> bool {
    match cluster.not_launched(workload) {
        Some(NotLaunched::Unmatched) => has_only_karpenter_nodes(cluster),
        Some(NotLaunched::UnknownTypes | NotLaunched::TooMany) => true,
        _ => false,
    }
}

/// Karpenter itself runs on other nodes, so such an input is not the whole cluster.
fn has_only_karpenter_nodes(cluster: &Cluster) -> bool {
    let mut pools = cluster.cluster_nodes.pools.iter();
    pools.all(|pool| pool.launched_by.is_some())
}

fn limits(language: Language, provisioner: &Provisioner) -> Phrase {
    let entries = provisioner.spec.limits.entries.iter();
    let limits: Vec<String> = entries
        .map(|it| format!("{}: {}", it.name, it.text))
        .collect();
    language.codes(limits.iter().map(String::as_str))
}
