//! Inputs to start from. A link names one with `example=`, so a name is kept for good.

use crate::text::{Language, Phrase};

pub struct Example {
    pub name: &'static str,
    pub title: fn(Language) -> Phrase,
    pub text: &'static str,
}

macro_rules! example {
    ($name:literal, $title:ident) => {
        Example {
            name: $name,
            title: Language::$title,
            text: include_str!(concat!("../../static/examples/", $name, ".yaml")),
        }
    };
}

/// Manifest opens on the first.
pub static EXAMPLES: &[Example] = &[
    example!("shop", example_shop),
    example!("slips", example_slips),
    example!("sidecars", example_sidecars),
    example!("quota-exceeded", example_quota_exceeded),
    example!("stuck-rollout", example_stuck_rollout),
    example!("limit-range", example_limit_range),
    example!("environments", example_environments),
    example!("quota-error", example_quota_error),
    example!("describe-quota", example_describe),
    example!("helm-values", example_helm_values),
    example!("compose", example_compose),
    example!("overcommit", example_overcommit),
    example!("two-pools", example_two_pools),
    example!("qos", example_qos),
    example!("taints", example_taints),
    example!("throttling", example_throttling),
    example!("oom-kill", example_oom_kill),
    example!("eviction", example_eviction),
    example!("autoscaler", example_autoscaler),
    example!("right-sizing", example_right_sizing),
];

pub fn example(name: &str) -> Option<&'static Example> {
    EXAMPLES.iter().find(|example| example.name == name)
}
