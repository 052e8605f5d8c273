//! The Calculator's four answers, and what is one click below them.

use yew::prelude::*;

use super::backwards::Capacity;
use super::field;
use super::guarantee::GuaranteeOffer;
use super::suffixes::Suffixes;
use crate::engine::model::Qos;
use crate::engine::rules::Finding;
use crate::engine::settings::Settings;
use crate::web::answer::{
    self, Answer, Failure, Headline, Rollout, Sheet, Verdicts, WorkloadTotals,
};
use crate::web::nodes::{OnANode, plan, plan_progress};
use crate::web::runtime::Aspects;
use crate::web::source::OtherSettings;
use crate::web::state::{Page, TabProps};
use crate::web::ui::{Callout, Card, Code, Fold, Note, Tone};

/// The rules whose findings no single field can tell.
const RULES_ACROSS_FIELDS: [&str; 2] = ["request-above-limit", "invalid"];

/// The cards stay while a field is half typed and there is no answer, so that no fold closes.
#[derive(Clone, PartialEq, Properties)]
struct Props {
    page: Page,
    answer: Option<Answer>,
}

#[component]
pub fn Results(TabProps { page, analysed }: &TabProps) -> Html {
    let props = Props {
        page: page.clone(),
        answer: Answer::new(page, analysed),
    };
    let under_quota = props.answer.as_ref().and_then(|answer| {
        let mut namespaces = answer.report.namespaces.iter();
        Some((answer, namespaces.position(|own| !own.quotas.is_empty())?))
    });
    let visible: fn(&Settings) -> Settings = |settings| Settings {
        namespace: None,
        ..settings.clone()
    };
    html! {
        <div class="stack answer">
            {plan_progress(page, analysed.percent)}
            <Failure language={page.language()} analysed={analysed.clone()} />
            <Totals ..props.clone() />
            if let Some((answer, index)) = under_quota {
                <Capacity answer={answer.clone()} {index} />
            }
            <div class="pair">
                <QosClass ..props.clone() />
                <Suffixes ..page.clone() />
            </div>
            <SuggestedQuota ..props.clone() />
            <Depth ..props.clone() />
            <OtherSettings page={page.clone()} {visible} />
            if let Some(answer) = &props.answer {
                <Sheet ..answer.clone() />
                <answer::Printed ..answer.clone() />
            }
        </div>
    }
}

fn refusals(answer: &Answer) -> impl Iterator<Item = &Finding> {
    let findings = answer.report.findings.iter();
    findings.filter(|finding| RULES_ACROSS_FIELDS.contains(&finding.rule.as_str()))
}

#[component]
fn Totals(Props { page, answer }: &Props) -> Html {
    let (form, language) = (page.form(), page.language());
    let refused: Vec<_> = form.refused_fields();
    let names: Vec<_> = refused
        .iter()
        .map(|&own| field::name(language, form, own))
        .collect();
    html! {
        <section class="card" aria-label={language.answer_title().to_string()}>
            <div class="stack" role="status">
                if let Some(answer) = answer {
                    <Headline ..answer.clone() />
                    <Verdicts answer={answer.clone()} />
                    for finding in refusals(answer) {
                        <Callout tone={Tone::Error} text={finding.message.clone()} />
                    }
                } else if !refused.is_empty() {
                    <Callout tone={Tone::Error} text={language.form_refused(&language.list(names))} />
                } else if form.is_lost {
                    <p>{language.form_blank()}</p>
                }
            </div>
            if let Some(answer) = answer {
                <WorkloadTotals answer={answer.clone()} index=0 />
            }
        </section>
    }
}

#[component]
fn QosClass(Props { page, answer }: &Props) -> Html {
    let language = page.language();
    let app = answer
        .as_ref()
        .and_then(|answer| answer.report.workloads.first());
    html! {
        <Card title={language.form_qos()}>
            if let Some(answer) = answer.clone() {
                <answer::Qos {answer} index=0 />
            }
            if app.is_some_and(|app| app.qos == Qos::Guaranteed) {
                <Note text={language.workload_guaranteed_price()} />
            } else if !page.form().is_lost {
                <GuaranteeOffer ..page.clone() />
            }
        </Card>
    }
}

#[component]
fn SuggestedQuota(Props { page, answer }: &Props) -> Html {
    let language = page.language();
    let suggested = answer.as_ref().and_then(|answer| {
        let mut namespaces = answer.report.namespaces.iter();
        Some((
            answer,
            namespaces.position(|own| !own.suggested_policy.is_empty())?,
        ))
    });
    html! {
        <Card title={language.calculator_quota()}>
            if let Some((answer, index)) = suggested {
                <p>{answer.present().policy_brief(index).unwrap_or_default()}</p>
            }
            <Fold title={language.form_quota_yaml()}>
                if let Some((answer, index)) = suggested {
                    <answer::SuggestedQuota answer={answer.clone()} {index} />
                } else {
                    <Note text={language.form_waiting()} />
                }
            </Fold>
        </Card>
    }
}

#[component]
fn Depth(Props { page, answer }: &Props) -> Html {
    let (form, language) = (page.form(), page.language());
    let snippet = |index: usize| match form.containers[index].resources() {
        text if text.is_empty() => "resources: {}\n".to_owned(),
        text => text,
    };
    let set_node = page.edit_form(|form, node| form.node = node);
    html! {
        <div class="card">
            <Fold title={language.calculator_snippet()} hint={language.calculator_snippet_hint()}>
                if answer.as_ref().is_some_and(|answer| refusals(answer).next().is_none()) {
                    for index in 0..form.containers.len() {
                        <Code
                            {language}
                            title={language.calculator_snippet_of(&form.container_name(index))}
                            text={snippet(index)}
                        />
                    }
                } else {
                    <Note text={language.form_no_snippet()} />
                }
            </Fold>
            <Fold title={language.calculator_rollout()} hint={language.rollout_hint()}>
                if let Some(answer) = answer.clone() {
                    <Rollout {answer} index=0 />
                } else {
                    <Note text={language.form_waiting()} />
                }
            </Fold>
            <Fold title={language.nodes_fit_title()} hint={language.nodes_fit_hint()}>
                <OnANode {language} answer={answer.clone()} pool={form.node.clone()} onchange={set_node} />
            </Fold>
            {plan(language, answer.as_ref(), false)}
            <Fold title={language.runtime_title()} hint={language.runtime_hint()}>
                if let Some(answer) = answer.clone() {
                    <Aspects ..answer />
                } else {
                    <Note text={language.form_waiting()} />
                }
            </Fold>
        </div>
    }
}
