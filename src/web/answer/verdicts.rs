//! What leads an answer.

use yew::prelude::*;

use super::context::Answer;
use super::draw;
use crate::present::Verdict;
use crate::web::ui::Note;

#[component]
pub fn Headline(answer: &Answer) -> Html {
    html! { <p class="headline">{answer.present().headline()}</p> }
}

#[derive(PartialEq, Properties)]
pub struct VerdictsProps {
    pub answer: Answer,
    /// Only so many of the worst, without their buttons, for where there is little room.
    #[prop_or_default]
    pub most: Option<usize>,
}

/// Whether it fits each namespace's policies, and the nodes.
#[component]
pub fn Verdicts(VerdictsProps { answer, most }: &VerdictsProps) -> Html {
    let verdicts = answer.present().verdicts();
    html! {
        if let Some(most) = most {
            for it in verdicts.shown.iter().take(*most) {
                <div class="callout" data-tone={it.statement.tone.name()}>{&it.statement.message}</div>
            }
        } else {
            for it in &verdicts.shown {
                {verdict(answer, it, false)}
            }
            if let Some(text) = verdicts.rest {
                <Note {text} />
            }
        }
    }
}

/// With its fix, and if `leads_on` with a way to the section that has the rest of the story.
pub fn verdict(answer: &Answer, verdict: &Verdict, leads_on: bool) -> Html {
    html! {
        <div class="callout leading" data-tone={verdict.statement.tone.name()}>
            <p>{&verdict.statement.message}</p>
            <div class="row">
                if let Some(fix) = &verdict.fix {
                    {draw::fix(answer, fix)}
                }
                if let Some(button) = &verdict.button {
                    {draw::button(answer, button)}
                }
                if let (true, Some(details)) = (leads_on, &verdict.details) {
                    {draw::link(answer, details)}
                }
            </div>
        </div>
    }
}
