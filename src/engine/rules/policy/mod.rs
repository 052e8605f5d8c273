//! What a namespace's LimitRanges and ResourceQuotas do to its workloads.

/// A Deployment for the rules' examples.
macro_rules! api_deployment {
    ($replicas:literal) => {
        concat!(
            "---\napiVersion: apps/v1\nkind: Deployment\nmetadata: {name: api}\nspec:\n  replicas: ",
            $replicas,
            "\n  selector: {matchLabels: {app: api}}\n  template:\n    metadata: {labels: {app: api}}\n    spec:\n      containers:\n",
            "      - name: app\n        image: app\n        resources:\n",
            "          requests: {cpu: 100m, memory: 256Mi}\n          limits: {memory: 512Mi}\n",
        )
    };
}

/// A ResourceQuota for the rules' examples.
macro_rules! quota_of {
    ($hard:literal) => {
        concat!(
            "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: budget}\nspec:\n  hard:\n    ",
            $hard,
            "\n"
        )
    };
}

mod limitrange_violation;
mod namespace_unset;
mod quota_blocks_rollout;
mod quota_caps_autoscaler;
mod quota_exceeded;
mod quota_fix;
mod quota_must_specify;
mod quota_slows_rollout;

use super::Rule;

pub const RULES: &[Rule] = &[
    limitrange_violation::RULE,
    quota_must_specify::RULE,
    quota_exceeded::RULE,
    quota_blocks_rollout::RULE,
    quota_slows_rollout::RULE,
    quota_caps_autoscaler::RULE,
    namespace_unset::RULE,
];
