//! The answer in a line, for a screen on which it lies below the input.

use yew::prelude::*;

use crate::web::answer::{Answer, Verdicts};
use crate::web::bridge::use_media;
use crate::web::state::TabProps;
use crate::web::ui;

/// As in `static/styles/20-layout.css`.
const ONE_COLUMN: &str = "(width < 56rem)";

/// It stays in view while a field is edited. A screen reader hears the answer's own status.
#[component]
pub fn PhoneHeadline(TabProps { page, analysed }: &TabProps) -> Html {
    // An embed has a bar of its own.
    if !use_media(ONE_COLUMN) || page.state.link.is_embedded() {
        return Html::default();
    }
    let content = match Answer::new(page, analysed) {
        Some(answer) => match &answer.report.review {
            Some(review) => html! { <p>{ui::text(&review.summary)}</p> },
            None => html! {
                <>
                    <p>{ui::text(&answer.report.summary)}</p>
                    <Verdicts answer={answer.clone()} most=1 />
                </>
            },
        },
        None if page.form().refused_fields().is_empty() => return Html::default(),
        None => html! { <p class="muted">{page.language().form_waiting()}</p> },
    };
    html! { <div class="phone-headline" aria-hidden="true">{content}</div> }
}
