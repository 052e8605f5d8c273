//! Inputs to start from. A link names one with `example=`, so a name is kept for good.

use crate::engine::rules;
use crate::engine::source::Source;
use crate::text::{Language, Phrase};

pub struct Example {
    pub name: &'static str,
    pub title: fn(Language) -> Phrase,
    /// Empty for a folder.
    pub text: &'static str,
    /// A folder's files by their paths; none for a single text.
    pub folder: &'static [(&'static str, &'static str)],
}

macro_rules! example {
    ($name:literal, $title:ident) => {
        Example {
            name: $name,
            title: Language::$title,
            text: include_str!(concat!("../../static/examples/", $name, ".yaml")),
            folder: &[],
        }
    };
}

macro_rules! chart_file {
    ($path:literal) => {
        (
            concat!("shop/", $path),
            include_str!(concat!("../../static/example-chart/", $path)),
        )
    };
}

const CHART: Example = Example {
    name: "chart",
    title: Language::chart_example,
    text: "",
    folder: &[
        chart_file!("Chart.yaml"),
        chart_file!("values.yaml"),
        chart_file!("values-dev.yaml"),
        chart_file!("values-prod.yaml"),
        chart_file!("templates/deployments.yaml"),
    ],
};

impl Example {
    pub fn folder_sources(&self) -> Vec<Source> {
        self.folder
            .iter()
            .map(|(path, text)| Source::in_folder(path, *text))
            .collect()
    }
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
    CHART,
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
    /// The name of the example's file.
    pub file: &'static str,
}

/// The page of the rule or the topic of this name, or else the first.
pub fn reference_page(name: &str) -> ReferencePage {
    if let Some(rule) = rules::named(name) {
        return ReferencePage {
            name: rule.name,
            example: rule.example,
            file: rule.example_file(),
        };
    }
    let topic = TOPIC_EXAMPLES.iter().find(|(topic, _)| *topic == name);
    let (name, example_name) = topic.unwrap_or(&TOPIC_EXAMPLES[0]);
    ReferencePage {
        name,
        example: example(example_name).map_or("", |example| example.text),
        file: "example.yaml",
    }
}

/// Whether `text` is podfit's own, so that nothing is lost with it.
pub fn is_example(text: &str) -> bool {
    let is_of_chart = CHART.folder.iter().any(|(_, own)| *own == text);
    is_of_chart
        || text == BEFORE
        || text == AFTER
        || (!text.is_empty() && EXAMPLES.iter().any(|example| example.text == text))
}
