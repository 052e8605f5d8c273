//! Inputs to start from. A link names one with `example=`, so a name is kept for good.

use crate::engine::rules;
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

/// Compare opens on these.
pub const BEFORE: &str = include_str!("../../static/examples/change-before.yaml");
pub const AFTER: &str = include_str!("../../static/examples/change-after.yaml");

/// The Reference's topics, by their names in links, and the example of each.
const TOPIC_EXAMPLES: [(&str, &str); 8] = [
    ("units", "slips"),
    ("requests", "sidecars"),
    ("qos", "qos"),
    ("cpu-limit", "throttling"),
    ("quotas", "stuck-rollout"),
    ("taints", "taints"),
    ("eviction", "eviction"),
    ("safe-change", "quota-exceeded"),
];

pub struct ReferencePage {
    pub name: &'static str,
    pub example: &'static str,
}

/// The page of the rule or the topic of this name, or else the first.
pub fn reference_page(name: &str) -> ReferencePage {
    if let Some(rule) = rules::named(name) {
        return ReferencePage {
            name: rule.name,
            example: rule.example,
        };
    }
    let topic = TOPIC_EXAMPLES.iter().find(|(topic, _)| *topic == name);
    let (name, example_name) = topic.unwrap_or(&TOPIC_EXAMPLES[0]);
    ReferencePage {
        name,
        example: example(example_name).map_or("", |example| example.text),
    }
}

/// Whether `text` is podfit's own, so that nothing is lost with it.
pub fn is_example(text: &str) -> bool {
    text == BEFORE || text == AFTER || EXAMPLES.iter().any(|example| example.text == text)
}
