//! The answer on paper: every section, and nothing to press.

use gloo_events::EventListener;
use gloo_utils::window;
use yew::prelude::*;

use super::context::Answer;
use super::draw;
use super::shares::shares;
use crate::present::{Block, Length};
use crate::text::Language;

const LENGTH: Length = Length {
    notes: true,
    rows: 1000,
    items: 100,
    rest: Language::export_rest,
};

/// It is drawn only while the page is being printed, and the print styles hide what it replaces.
#[component]
pub fn Printed(answer: &Answer) -> Html {
    let is_printing = use_is_printing();
    html! {
        if is_printing {
            {document(&Answer { is_printed: true, ..answer.clone() })}
        }
    }
}

#[hook]
fn use_is_printing() -> bool {
    let is_printing = use_state_eq(|| false);
    let setter = is_printing.setter();
    use_effect_with((), move |()| {
        let on = |event, value| {
            let setter = setter.clone();
            EventListener::new(&window(), event, move |_| setter.set(value))
        };
        let mut listeners = vec![on("beforeprint", true), on("afterprint", false)];
        // A preview in the developer tools changes the media, and sends neither event.
        if let Ok(Some(media)) = window().match_media("print") {
            setter.set(media.matches());
            let watched = media.clone();
            listeners.push(EventListener::new(&media, "change", move |_| {
                setter.set(watched.matches())
            }));
        }
        move || drop(listeners)
    });
    *is_printing
}

fn document(answer: &Answer) -> Html {
    let blocks = answer.present().document(LENGTH);
    let first_title = blocks.iter().position(|it| matches!(it, Block::Title(_)));
    let (overview, sections) = blocks.split_at(first_title.unwrap_or(blocks.len()));
    html! {
        <article class="printed">
            {for overview.iter().map(|it| block(answer, it))}
            {shares(answer)}
            {for sections.iter().map(|it| block(answer, it))}
        </article>
    }
}

fn block(answer: &Answer, block: &Block) -> Html {
    match block {
        Block::Title(title) => html! { <h2>{title}</h2> },
        Block::Heading(heading) => html! { <h3>{draw::cell(answer, heading)}</h3> },
        Block::Statement(statement) => draw::statement(statement),
        Block::Text(text) => html! { <p>{text}</p> },
        Block::Note(text) => html! { <p class="note">{text}</p> },
        Block::List(items) => draw::bullets(items),
        Block::Remarks { title, remarks, .. } => html! {
            <div class="remarks">
                {draw::statement(title)}
                {for remarks.iter().map(|remark| draw::remark(answer, remark))}
            </div>
        },
        Block::Table(table) => draw::table(answer, table, ""),
        Block::Code(code) => html! {
            <figure class="code">
                <figcaption>{&code.title}</figcaption>
                <pre>{code.text.clone()}</pre>
            </figure>
        },
    }
}
