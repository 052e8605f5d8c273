//! The Runtime section.

use yew::prelude::*;

use super::diagnoses::diagnoses;
use super::eviction::Eviction;
use super::inspect::Aspects;
use super::rightsize::{RightSizing, Sources};
use crate::web::answer::Answer;
use crate::web::ui::Fold;

#[component]
pub fn Runtime(answer: &Answer) -> Html {
    let (language, present) = (answer.language, answer.present());
    let has_measurements = present.has_measurements();
    html! {
        <>
            {diagnoses(answer)}
            if has_measurements {
                <RightSizing ..answer.clone() />
            }
            <Aspects ..answer.clone() />
            if !present.aspects().is_empty() {
                <Fold
                    title={language.eviction_title()}
                    hint={language.eviction_hint()}
                    open={present.is_eviction_measured()}
                >
                    <Eviction ..answer.clone() />
                </Fold>
            }
            if !has_measurements {
                <Fold title={language.rightsize_title()} hint={language.rightsize_hint()}>
                    <Sources ..answer.clone() />
                </Fold>
            }
        </>
    }
}
