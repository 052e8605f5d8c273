//! What opens over an answer: a figure's sum, or all about one workload.

use yew::prelude::*;

use super::context::{Answer, PartProps};
use super::draw;
use crate::present::{self, Change, Explain, MakeGuaranteed, WorkloadSheet};
use crate::web::bridge::use_answer;
use crate::web::ui::{self, Callout, Dialog, Note, Tone};

#[component]
pub fn Sheet(answer: &Answer) -> Html {
    let present = answer.present();
    let (title, content) = match answer.choices.sheet() {
        Some(present::Sheet::Sum(query)) => {
            let content = html! { <Sum answer={answer.clone()} query={query.clone()} /> };
            (present.sum_title(query), content)
        }
        Some(present::Sheet::Workload(id)) => match present.workload_sheet(id) {
            Some(sheet) => (sheet.title.clone(), workload(answer, &sheet)),
            None => return Html::default(),
        },
        None => return Html::default(),
    };
    let onclose = answer.onchange().reform(|()| Change::Sheet(None));
    // A new key is a new sheet, which takes the focus and shows nothing of the last one.
    let key = title.to_string();
    html! {
        <div class="sheet-holder">
            <Dialog {key} language={answer.language} {title} {onclose} is_sheet=true>{content}</Dialog>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct SumProps {
    answer: Answer,
    query: Explain,
}

#[component]
fn Sum(SumProps { answer, query }: &SumProps) -> Html {
    let sum = use_answer(&answer.analysed, query);
    html! {
        if let Some(terms) = sum.map(|sum| answer.present().terms(query, &sum)) {
            if let Some(table) = &terms.table {
                {draw::table(answer, table, "")}
            }
            {draw::notes(&terms.notes)}
        }
    }
}

fn workload(answer: &Answer, sheet: &WorkloadSheet) -> Html {
    let index = sheet.index;
    html! {
        <>
            {draw::cells(answer, &sheet.whereabouts)}
            if let Some(refusal) = &sheet.refusal {
                <Callout tone={Tone::Error} text={refusal.message.clone()}>
                    {draw::quotes(&refusal.quotes)}
                </Callout>
            }
            if let Some(placement) = &sheet.placement {
                <p>{&placement.message}</p>
                {draw::quotes(&placement.quotes)}
            }
            <Qos answer={answer.clone()} {index} />
            if let Some(query) = sheet.guarantee.clone() {
                <Guarantee answer={answer.clone()} {query} />
            }
            {draw::table(answer, &sheet.containers, "")}
            {draw::notes(&sheet.origins)}
            <WorkloadTotals answer={answer.clone()} {index} />
        </>
    }
}

/// The class of the workload at `index`, and its reason.
#[component]
pub fn Qos(PartProps { answer, index }: &PartProps) -> Html {
    html! {
        if let Some((class, reason)) = answer.present().qos(*index) {
            <p>{draw::cell(answer, &class)}{" "}{ui::text(&reason)}</p>
        }
    }
}

/// The totals of the workload at `index`, from one of its pods up.
#[component]
pub fn WorkloadTotals(PartProps { answer, index }: &PartProps) -> Html {
    let present = answer.present();
    html! {
        <>
            if let Some(table) = present.workload_totals(*index) {
                {draw::table(answer, &table, "totals")}
            }
            if let Some(text) = present.replicas_reason(*index) {
                <Note {text} />
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct GuaranteeProps {
    answer: Answer,
    query: MakeGuaranteed,
}

#[component]
fn Guarantee(GuaranteeProps { answer, query }: &GuaranteeProps) -> Html {
    let fixes = use_answer(&answer.analysed, query).unwrap_or_default();
    html! {
        <>
            <div class="row">{for fixes.iter().map(|fix| draw::fix(answer, fix))}</div>
            <Note text={answer.language.workload_guaranteed_price()} />
        </>
    }
}
