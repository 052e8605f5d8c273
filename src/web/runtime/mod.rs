//! What happens once a pod runs. All of it is folded away, but for what the input has measured or suffered.

mod autoscaler;
pub mod eviction;
pub mod inspect;
pub mod memory;
pub mod rightsize;
mod throttle;

use yew::prelude::*;

use super::answer::Answer;
use super::ui::{self, Content, el};
use crate::text::Phrase;
use inspect::Aspect;

pub fn section(answer: &Answer) -> Option<Html> {
    let (language, owned) = (answer.language, answer.clone());
    answer.report.workloads.first()?;
    let eviction = (!eviction::is_measured(answer)).then(|| {
        ui::fold_with_hint(
            language.eviction_title(),
            language.eviction_hint(),
            move || eviction::view(&owned),
        )
    });
    let sizing = answer.report.observed.right_sizing.is_none().then(|| {
        ui::fold_with_hint(
            language.rightsize_title(),
            language.rightsize_hint(),
            move || rightsize::sources(language),
        )
    });
    Some(
        ui::section(language.runtime_title())
            .with(folds(answer))
            .with(eviction)
            .with(sizing)
            .html(),
    )
}

/// For the Calculator, which has folds enough.
pub fn fold(answer: &Answer) -> Html {
    let (language, owned) = (answer.language, answer.clone());
    ui::fold_with_hint(
        language.runtime_title(),
        language.runtime_hint(),
        move || el("div", "stack nested").with(folds(&owned)).html(),
    )
}

/// The folds that are about one workload at a time.
fn folds(answer: &Answer) -> Html {
    let fold = |aspect: Aspect| {
        let ((title, hint), owned) = (aspect.heading(answer.language), answer.clone());
        let applies = answer
            .report
            .workloads
            .iter()
            .any(|workload| aspect.applies_to(workload));
        applies
            .then(|| ui::fold_with_hint(title, hint, move || inspect::view(&owned, aspect)))
            .html()
    };
    Vec::from(Aspect::ALL.map(fold)).html()
}

pub(super) fn cells(rows: &[Vec<Phrase>]) -> Vec<Vec<Html>> {
    rows.iter()
        .map(|row| row.iter().map(Content::html).collect())
        .collect()
}
