//! The suggested ResourceQuota and LimitRange.

use yew::prelude::*;

use super::context::{Answer, PartProps};
use super::draw;
use crate::present::{Cap, Input, WhyThisMuch};
use crate::web::bridge::use_answer;
use crate::web::ui::{Callout, Fold, Note, Tone};

/// For the namespace at `index`.
#[component]
pub fn SuggestedQuota(PartProps { answer, index }: &PartProps) -> Html {
    let (language, present, index) = (answer.language, answer.present(), *index);
    let Some(policy) = present.policy(index) else {
        return Html::default();
    };
    html! {
        <>
            <p>{&policy.sentence}</p>
            if let Some(warning) = policy.warning {
                <Callout tone={warning.tone} text={warning.message} />
            }
            {draw::notes(&policy.notes)}
            if let Some(share) = &policy.share_of_defaults {
                <div class="row premise">
                    <p>{share}</p>
                    {inputs(answer, &present.default_requests())}
                </div>
            }
            if let Some(yaml) = &policy.yaml {
                {draw::code(answer, yaml)}
            }
            <Fold title={language.policy_why()} hint={language.policy_why_hint()}>
                <Why answer={answer.clone()} {index} query={policy.why} />
            </Fold>
            <Fold title={language.policy_choices()} hint={language.policy_choices_hint()}>
                <Choices answer={answer.clone()} {index} />
            </Fold>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct WhyProps {
    answer: Answer,
    index: usize,
    query: WhyThisMuch,
}

#[component]
fn Why(
    WhyProps {
        answer,
        index,
        query,
    }: &WhyProps,
) -> Html {
    let (language, present) = (answer.language, answer.present());
    let alternatives = use_answer(&answer.analysed, query);
    html! {
        <>
            <p>{language.policy_terminating()}</p>
            if let Some(all) = alternatives {
                {draw::table(answer, &present.sizing_methods(&all), "")}
            }
            <p>{language.policy_rounding()}</p>
            if let Some(keys) = present.policy_keys(*index) {
                {draw::table(answer, &keys, "compact")}
            }
        </>
    }
}

#[component]
fn Choices(PartProps { answer, index }: &PartProps) -> Html {
    let Some(choices) = answer.present().policy_choices(*index) else {
        return Html::default();
    };
    html! {
        <>
            {inputs(answer, &choices.inputs)}
            {inputs(answer, &choices.defaults)}
            for it in &choices.caps {
                {cap(answer, it)}
            }
        </>
    }
}

fn inputs(answer: &Answer, inputs: &[Input]) -> Html {
    html! { <div class="row">{for inputs.iter().map(|input| draw::input(answer, input))}</div> }
}

fn cap(answer: &Answer, cap: &Cap) -> Html {
    let effect = match (cap.effect.clone(), &cap.default_limit) {
        (Some(text), Some(limit)) => html! {
            <Callout tone={Tone::Warning} {text}>{draw::input(answer, limit)}</Callout>
        },
        (Some(text), None) => html! { <Note {text} /> },
        (None, _) => Html::default(),
    };
    html! { <div class="choice">{draw::switch(answer, &cap.switch)}{effect}</div> }
}
