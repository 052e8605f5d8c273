//! The Findings section.

use yew::prelude::*;

use super::context::Answer;
use super::draw;
use super::paged::Paged;
use crate::present::FindingGroup;
use crate::web::ui::{Badge, Fold, Note};

/// How many of a rule's findings are in view at first.
const FIRST_SHOWN: usize = 3;

#[component]
pub fn Findings(answer: &Answer) -> Html {
    let present = answer.present();
    let counts = present.finding_counts();
    html! {
        <>
            <div class="row">
                if counts.is_empty() {
                    <p class="verdict" data-tone="good">{answer.language.findings_none()}</p>
                }
                for count in counts {
                    <Badge tone={count.tone} text={count.message} />
                }
            </div>
            for it in present.finding_groups() {
                <div key={format!("{} {}", it.rule, it.title.tone.name())} class="finding-group">
                    {group(answer, &it)}
                </div>
            }
            if let Some(text) = present.ignored_findings() {
                <Note {text} />
            }
            if let Some((count, buttons)) = present.muted_rules() {
                <div class="row note">
                    <Badge text={count} />
                    for button in &buttons {
                        {draw::link(answer, button)}
                    }
                </div>
            }
        </>
    }
}

fn group(answer: &Answer, group: &FindingGroup) -> Html {
    let lead = html! {
        <span class="verdict" data-tone={group.title.tone.name()}>
            <span class="unseen">{&group.severity}</span>
        </span>
    };
    let owned = answer.clone();
    let item = move |index| match owned.present().finding(index) {
        Some(finding) => draw::remark(&owned, &finding),
        None => Html::default(),
    };
    let (title, hint) = (
        group.title.message.clone(),
        group.count.clone().unwrap_or_default(),
    );
    html! {
        <Fold {lead} {title} {hint} open={group.starts_open}>
            <Paged language={answer.language} items={group.findings.clone()} shown={FIRST_SHOWN} {item} />
            <div class="row note">
                for link in &group.links {
                    {draw::link(answer, link)}
                }
            </div>
        </Fold>
    }
}
