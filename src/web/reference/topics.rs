//! The pages of the Reference that are not rules.

use yew::Html;

use crate::text::{Language, Phrase};
use crate::web::answer::{Answer, rollout, workload};
use crate::web::examples::example;
use crate::web::runtime::inspect::{self, Aspect};
use crate::web::runtime::{eviction, memory};
use crate::web::ui::Content;

pub struct Topic {
    /// A link names it with `topic=`, so it is kept for good.
    pub name: &'static str,
    pub title: fn(Language) -> Phrase,
    /// Its paragraphs, a line each.
    pub text: fn(Language) -> Phrase,
    /// What follows the text.
    pub figure: Option<fn(Language) -> Html>,
    /// The name of its example.
    example: &'static str,
    /// What its example shows beside the findings.
    pub view: Option<fn(&Answer) -> Html>,
}

impl Topic {
    const fn new(
        name: &'static str,
        title: fn(Language) -> Phrase,
        text: fn(Language) -> Phrase,
        example: &'static str,
    ) -> Topic {
        Topic {
            name,
            title,
            text,
            figure: None,
            example,
            view: None,
        }
    }

    const fn showing(self, view: fn(&Answer) -> Html) -> Topic {
        Topic {
            view: Some(view),
            ..self
        }
    }

    pub fn example(&self) -> &'static str {
        example(self.example).map_or("", |example| example.text)
    }
}

pub static TOPICS: &[Topic] = &[
    Topic::new(
        "units",
        Language::reference_units_title,
        Language::reference_units,
        "slips",
    ),
    Topic::new(
        "requests",
        Language::reference_requests_title,
        Language::reference_requests,
        "sidecars",
    ),
    Topic::new(
        "qos",
        Language::reference_qos_title,
        Language::reference_qos,
        "qos",
    )
    .showing(classes),
    Topic::new(
        "cpu-limit",
        Language::reference_cpu_limit_title,
        Language::reference_cpu_limit,
        "throttling",
    )
    .showing(|answer| inspect::view(answer, Aspect::Throttling)),
    Topic::new(
        "quotas",
        Language::reference_quotas_title,
        Language::reference_quotas,
        "stuck-rollout",
    )
    .showing(|answer| {
        answer
            .report
            .workloads
            .first()
            .map(|first| rollout::view(answer, first))
            .html()
    }),
    Topic::new(
        "taints",
        Language::reference_taints_title,
        Language::reference_taints,
        "taints",
    ),
    Topic {
        figure: Some(memory::deaths),
        ..Topic::new(
            "eviction",
            Language::reference_eviction_title,
            Language::reference_eviction,
            "eviction",
        )
        .showing(eviction::view)
    },
    Topic::new(
        "safe-change",
        Language::reference_safely_title,
        Language::reference_safely,
        "quota-exceeded",
    ),
];

fn classes(answer: &Answer) -> Html {
    answer
        .report
        .workloads
        .iter()
        .map(|own| workload::qos(answer.language, own).html())
        .collect::<Vec<_>>()
        .html()
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;
    use crate::engine::rules;

    #[wasm_bindgen_test]
    fn each_topic_has_an_example_and_a_name_that_no_rule_has() {
        for topic in TOPICS {
            assert!(
                !topic.example().is_empty() && rules::named(topic.name).is_none(),
                "{}",
                topic.name
            );
        }
    }
}
