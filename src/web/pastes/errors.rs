//! A cluster's own errors, explained.

use yew::prelude::*;

use crate::present::PastedError;
use crate::web::answer::{Answer, Paged, draw};
use crate::web::ui::{Card, Fold};

const FIRST_SHOWN: usize = 4;

pub fn pasted_errors(answer: &Answer) -> Html {
    let (language, count) = (answer.language, answer.present().pasted_error_count());
    let owned = answer.clone();
    let item = move |index| match owned.present().pasted_error(index) {
        Some(error) if count == 1 => html! {
            <>
                <p class="headline" role="status">{&error.message}</p>
                {remedy(&owned, &error)}
            </>
        },
        Some(error) => {
            html! { <Fold title={error.message.clone()}>{remedy(&owned, &error)}</Fold> }
        }
        None => Html::default(),
    };
    html! {
        if count > 0 {
            <Card class="pasted-errors" title={language.pastes_errors(count as u64)}>
                <Paged {language} items={0..count} shown={FIRST_SHOWN} {item} />
            </Card>
        }
    }
}

fn remedy(answer: &Answer, error: &PastedError) -> Html {
    html! {
        <>
            {draw::cells(answer, &error.source)}
            for (figures, bar) in &error.exceeded {
                <div class="exceeded"><p>{figures}</p>{draw::bar(bar)}</div>
            }
            if let Some(needed) = &error.needed {
                {draw::legend(&error.legend)}
                {draw::table(answer, needed, "")}
            }
            if let Some(command) = &error.command {
                {draw::code(answer, command)}
            }
            {draw::bullets(&error.advice)}
        </>
    }
}
