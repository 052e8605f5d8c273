//! What a change does.

use yew::prelude::*;

use crate::export::Format;
use crate::present::Statement;
use crate::web::answer::{Answer, Gaps, draw};
use crate::web::ui::{Callout, Code, CopyButton, Fold, Note};

/// Of rows, and of notes. JSON has them all.
const MAX_SHOWN: usize = 200;

#[component]
pub fn Reviewed(answer: &Answer) -> Html {
    let (language, shown) = (answer.language, use_node_ref());
    let Some(review) = answer.present().review(MAX_SHOWN) else {
        return Html::default();
    };
    let markdown = AttrValue::from(Format::Markdown.write_changes(&answer.report, language));
    let note =
        |note: &Statement| html! { <Callout tone={note.tone} text={note.message.clone()} /> };
    html! {
        <section class="card changes" ref={shown.clone()} aria-label={language.compare_title().to_string()}>
            <p class="headline" role="status">{&review.summary}</p>
            <Gaps ..answer.clone() />
            for it in &review.first_notes {
                {note(it)}
            }
            if let Some(table) = &review.table {
                {draw::table(answer, table, "")}
            }
            for it in &review.other_notes {
                {note(it)}
            }
            if review.omitted > 0 {
                <Note text={language.runtime_more(review.omitted)} />
            }
            {draw::notes(review.hint.as_slice())}
            <CopyButton {language} label={language.compare_copy()} text={markdown.clone()} {shown} />
            <Fold title={language.compare_markdown()}>
                <Code {language} title={language.export_markdown()} text={markdown} />
            </Fold>
        </section>
    }
}
