//! What ends a pod for its memory, and what a pasted status says has ended one.

use yew::prelude::*;

use super::cells;
use crate::engine::report::Tone;
use crate::engine::report::runtime::{Diagnosis, Inspection};
use crate::text::Language;
use crate::web::answer::Answer;
use crate::web::ui::{self, Column, Content, el};

/// A dump may hold thousands of incidents.
const MAX_DIAGNOSES: usize = 20;

pub fn diagnoses(answer: &Answer) -> Option<Html> {
    let (language, all) = (answer.language, &answer.report.observed.diagnoses);
    all.first()?;
    let item = |diagnosis: &Diagnosis| {
        let place = diagnosis
            .place
            .as_ref()
            .map(|place| el("span", "place").with(answer.line(place)));
        ui::callout(diagnosis.tone.into(), &diagnosis.message)
            .with(" ")
            .with(place)
            .html()
    };
    let has_death = all.iter().any(|diagnosis| diagnosis.tone == Tone::Bad);
    let rest = all.iter().skip(MAX_DIAGNOSES).count() as u64;
    let card = ui::section(language.diagnosis_title())
        .with(all.iter().take(MAX_DIAGNOSES).map(item).collect::<Vec<_>>())
        .with((rest > 0).then(|| ui::note(language.runtime_more(rest))))
        .with(has_death.then(|| ui::fold(language.deaths_title(), move || deaths(language))));
    Some(card.html())
}

pub(super) fn view(language: Language, inspection: &Inspection) -> Html {
    let limits = ui::bullets(inspection.memory.iter().map(Content::html).collect());
    let heading = el("h3", "").with(language.deaths_title());
    vec![
        limits.html(),
        heading.html(),
        deaths(language),
        ui::note(language.deaths_paste()).html(),
    ]
    .html()
}

pub fn deaths(language: Language) -> Html {
    let columns = [
        language.deaths_way(),
        language.deaths_when(),
        language.deaths_evidence(),
    ]
    .map(Column::text);
    let rows = [
        vec![
            language.deaths_own(),
            language.deaths_own_when(),
            language.deaths_own_evidence(),
        ],
        vec![
            language.deaths_eviction(),
            language.deaths_eviction_when(),
            language.deaths_eviction_evidence(),
        ],
        vec![
            language.deaths_node(),
            language.deaths_node_when(),
            language.deaths_node_evidence(),
        ],
    ];
    el("div", "deaths")
        .with(ui::grid(&language.deaths_title(), &columns, cells(&rows)))
        .html()
}
