//! The pages of the Reference that are not rules.

use yew::prelude::*;

use crate::present::runtime::Aspect;
use crate::text::{Language, Phrase};
use crate::web::answer::{Answer, Qos, Rollout};
use crate::web::runtime::{Eviction, Inspector, deaths};

pub struct Topic {
    /// A link names it with `topic=`, so it is kept for good.
    pub name: &'static str,
    pub title: fn(Language) -> Phrase,
    /// Its paragraphs, a line each.
    pub text: fn(Language) -> Phrase,
    /// What follows the text.
    pub figure: Option<fn(Language) -> Html>,
    /// What its example shows beside the findings.
    pub view: Option<fn(&Answer) -> Html>,
}

pub static TOPICS: &[Topic] = &[
    Topic {
        name: "units",
        title: Language::reference_units_title,
        text: Language::reference_units,
        figure: None,
        view: None,
    },
    Topic {
        name: "requests",
        title: Language::reference_requests_title,
        text: Language::reference_requests,
        figure: None,
        view: None,
    },
    Topic {
        name: "qos",
        title: Language::reference_qos_title,
        text: Language::reference_qos,
        figure: None,
        view: Some(classes),
    },
    Topic {
        name: "cpu-limit",
        title: Language::reference_cpu_limit_title,
        text: Language::reference_cpu_limit,
        figure: None,
        view: Some(throttling),
    },
    Topic {
        name: "quotas",
        title: Language::reference_quotas_title,
        text: Language::reference_quotas,
        figure: None,
        view: Some(first_rollout),
    },
    Topic {
        name: "taints",
        title: Language::reference_taints_title,
        text: Language::reference_taints,
        figure: None,
        view: None,
    },
    Topic {
        name: "eviction",
        title: Language::reference_eviction_title,
        text: Language::reference_eviction,
        figure: Some(deaths),
        view: Some(eviction),
    },
    Topic {
        name: "safe-change",
        title: Language::reference_safely_title,
        text: Language::reference_safely,
        figure: None,
        view: None,
    },
];

pub fn named(name: &str) -> Option<&'static Topic> {
    TOPICS.iter().find(|topic| topic.name == name)
}

fn throttling(answer: &Answer) -> Html {
    html! { <Inspector answer={answer.clone()} aspect={Aspect::Throttling} /> }
}

fn eviction(answer: &Answer) -> Html {
    html! { <Eviction ..answer.clone() /> }
}

fn first_rollout(answer: &Answer) -> Html {
    html! { <Rollout answer={answer.clone()} index=0 /> }
}

fn classes(answer: &Answer) -> Html {
    html! {
        for index in 0..answer.report.workloads.len() {
            <Qos answer={answer.clone()} {index} />
        }
    }
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;
    use crate::engine::rules;
    use crate::web::examples::reference_page;

    #[wasm_bindgen_test]
    fn each_topic_has_an_example_and_a_name_that_no_rule_has() {
        for topic in TOPICS {
            let page = reference_page(topic.name);
            assert_eq!(page.name, topic.name);
            assert!(!page.example.is_empty() && rules::named(topic.name).is_none());
        }
    }
}
