//! The Workloads section.

use yew::prelude::*;

use super::context::Answer;
use super::draw;
use super::long_table::LongTable;
use super::paged::Paged;
use crate::web::ui::{Fold, Note};

/// How many Compose services' blocks are in view at first.
const FIRST_SERVICES: usize = 4;

#[component]
pub fn Workloads(answer: &Answer) -> Html {
    let (language, present) = (answer.language, answer.present());
    let Some(breakdown) = present.breakdown() else {
        return html! { <Note text={language.summary_no_workloads()} /> };
    };
    html! {
        <>
            <div class="row">
                for picker in &breakdown.pickers {
                    {draw::picker(answer, picker)}
                }
            </div>
            <div class="breakdown">
                <LongTable answer={answer.clone()} table={breakdown.table} />
            </div>
            <Note text={breakdown.hint} />
            if let Some(table) = present.environments() {
                <Fold title={table.title.clone()} open=true>{draw::table(answer, &table, "compact")}</Fold>
            }
            {services(answer)}
            <Fold title={language.totals_title()} hint={language.totals_hint()}>
                <Totals ..answer.clone() />
            </Fold>
            <Fold title={language.assumptions_title()} hint={language.assumptions_hint()}>
                <Assumptions ..answer.clone() />
            </Fold>
        </>
    }
}

#[component]
fn Totals(answer: &Answer) -> Html {
    draw::table(answer, &answer.present().totals(), "totals compact")
}

#[component]
fn Assumptions(answer: &Answer) -> Html {
    let assumptions = answer.present().assumptions();
    if assumptions.is_empty() {
        return html! { <Note text={answer.language.assumptions_none()} /> };
    }
    let items = 0..assumptions.len();
    let item = move |index: usize| html! { <p>{&assumptions[index]}</p> };
    html! { <Paged language={answer.language} {items} shown=20 {item} /> }
}

/// Each Compose service's sizes, as Kubernetes writes them.
fn services(answer: &Answer) -> Html {
    let (language, services) = (answer.language, answer.present().services());
    let (owned, count) = (answer.clone(), services.len());
    let item = move |index: usize| draw::code(&owned, &services[index]);
    html! {
        if count > 0 {
            <Fold title={language.pastes_services()} open=true>
                <Paged {language} items={0..count} shown={FIRST_SERVICES} {item} />
            </Fold>
        }
    }
}
