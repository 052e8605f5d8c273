//! What a pasted status says has happened.

use yew::prelude::*;

use crate::present::{Tone, runtime};
use crate::text::Language;
use crate::web::answer::{Answer, Paged, draw};
use crate::web::ui::Fold;

const FIRST_SHOWN: usize = 10;

pub fn diagnoses(answer: &Answer) -> Html {
    let (language, diagnoses) = (answer.language, answer.present().diagnoses());
    let (owned, count) = (answer.clone(), diagnoses.len());
    let has_death = diagnoses.iter().any(|(tone, _)| *tone == Tone::Error);
    let item = move |index: usize| {
        let (tone, remark) = &diagnoses[index];
        html! { <div class="callout" data-tone={tone.name()}>{draw::remark(&owned, remark)}</div> }
    };
    html! {
        if count > 0 {
            <section class="stack" aria-label={language.diagnosis_title().to_string()}>
                <h2>{language.diagnosis_title()}</h2>
                <Paged {language} items={0..count} shown={FIRST_SHOWN} {item} />
                if has_death {
                    <Fold title={language.deaths_title()}>{deaths(language)}</Fold>
                }
            </section>
        }
    }
}

/// The three ways in which memory ends a pod.
pub fn deaths(language: Language) -> Html {
    draw::table_without_actions(&runtime::deaths(language), "deaths")
}
