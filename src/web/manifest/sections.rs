//! Manifest's answer: the first screen, then one section at a time.

use yew::prelude::*;

use crate::present::{Change, SectionName};
use crate::web::answer::{Answer, Findings, Overview, Printed, Quota, Sheet, Workloads};
use crate::web::nodes::Nodes;
use crate::web::pastes::pasted_errors;
use crate::web::runtime::Runtime;
use crate::web::ui::{Badge, Tabs, tab_id};

/// It is drawn again only for a new report or a new choice, and not for each key that is typed.
#[component]
pub fn WholeAnswer(answer: &Answer) -> Html {
    let present = answer.present();
    html! {
        <>
            {pasted_errors(answer)}
            if !present.is_only_pasted_errors() {
                <Overview ..answer.clone() />
            }
            if present.has_sections() {
                {sections(answer)}
            }
            <Sheet ..answer.clone() />
            <Printed ..answer.clone() />
        </>
    }
}

fn sections(answer: &Answer) -> Html {
    let (language, present) = (answer.language, answer.present());
    let open = present.section();
    let tab = |section: SectionName| {
        let label = html! {
            <>
                {section.title(language)}
                if let Some(count) = present.section_badge(section) {
                    {" "}
                    <Badge tone={count.tone} text={count.message} />
                }
            </>
        };
        (section.code(), label)
    };
    let tabs = Vec::from(SectionName::ALL.map(tab));
    let onchoose = answer
        .onchange()
        .reform(|index: usize| Change::Section(SectionName::ALL[index]));
    let content = match open {
        SectionName::Workloads => html! { <Workloads ..answer.clone() /> },
        SectionName::Findings => html! { <Findings ..answer.clone() /> },
        SectionName::Quota => html! { <Quota ..answer.clone() /> },
        SectionName::Nodes => html! { <Nodes ..answer.clone() /> },
        SectionName::Runtime => html! { <Runtime ..answer.clone() /> },
    };
    // A section that opened by itself must stay open once someone works in it.
    let onfocusin = answer.onchange().reform(move |_| Change::Section(open));
    html! {
        <section class="card sections" aria-label={open.title(language).to_string()}>
            <Tabs name={language.answer_sections()} {tabs} chosen={open as usize} {onchoose} />
            <div class="stack panel" role="tabpanel" aria-labelledby={tab_id(open.code())} {onfocusin}>
                {content}
            </div>
        </section>
    }
}
