//! The Quota section: one namespace's quotas, its rollouts, and the quota suggested for it.

use yew::prelude::*;

use super::context::{Answer, PartProps};
use super::draw;
use super::long_table::LongTable;
use super::policy::SuggestedQuota;
use super::rollout::Rollouts;
use super::verdicts::verdict;
use crate::web::ui::{Fold, Note};

#[component]
pub fn Quota(answer: &Answer) -> Html {
    let (language, present) = (answer.language, answer.present());
    let Some((index, picker)) = present.quota_namespace() else {
        return html! { <Note text={language.quotas_none()} /> };
    };
    html! {
        <>
            if let Some(picker) = &picker {
                <div class="row note">{&picker.label}{draw::picker(answer, picker)}</div>
            }
            if let Some(it) = present.quota_verdict(index) {
                {verdict(answer, &it, false)}
            }
            <QuotaTables answer={answer.clone()} {index} />
            if let Some(room) = present.room(index) {
                <LongTable answer={answer.clone()} table={room.table} />
                if let Some(upgrade) = &room.upgrade {
                    <p class="number">{draw::cell(answer, upgrade)}</p>
                }
            }
            if present.has_rollouts() {
                <Fold
                    title={language.rollout_title()}
                    hint={language.rollout_hint()}
                    open={present.holds_back_rollouts()}
                >
                    <Rollouts ..answer.clone() />
                </Fold>
            }
            if present.policy_brief(index).is_some() {
                <section class="stack part" aria-label={language.policy_title().to_string()}>
                    <h2>{language.policy_title()}</h2>
                    <SuggestedQuota answer={answer.clone()} {index} />
                </section>
            }
        </>
    }
}

/// Each key's demand against its limit, for the quotas of the namespace at `index`.
#[component]
pub fn QuotaTables(PartProps { answer, index }: &PartProps) -> Html {
    html! {
        for quota in answer.present().quotas(*index) {
            <div class="stack">
                <h2 class="quota-name">{draw::cell(answer, &quota.heading)}</h2>
                {draw::table(answer, &quota.table, "quota")}
                {draw::legend(&quota.legend)}
            </div>
        }
    }
}
