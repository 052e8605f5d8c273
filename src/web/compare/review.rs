//! What a change does.

use yew::prelude::*;

use crate::engine::report::Review;
use crate::export::Format;
use crate::web::answer::Answer;
use crate::web::runtime::cells;
use crate::web::ui::{self, Column, Content, el};

/// Of rows, and of notes. JSON has them all.
const MAX_SHOWN: usize = 200;
/// Verdicts and the worst new findings come first, and must not push the figures out of view.
const NOTES_ON_TOP: usize = 3;

#[component]
pub fn Reviewed(answer: &Answer) -> Html {
    let shown = use_node_ref();
    let (language, report) = (answer.language, &answer.report);
    let Some(Review {
        summary,
        notes,
        rows,
    }) = &report.review
    else {
        return Html::default();
    };
    let markdown = Format::Markdown.write(report, language);

    let [subject, what, figures @ ..] = Review::headings(language);
    let columns: Vec<_> = [subject, what]
        .map(Column::text)
        .into_iter()
        .chain(figures.map(Column::number))
        .collect();
    let table = ui::grid(
        &language.compare_title(),
        &columns,
        cells(&rows[..rows.len().min(MAX_SHOWN)]),
    );
    let mut callouts = notes
        .iter()
        .take(MAX_SHOWN)
        .map(|note| ui::callout(note.tone.into(), &note.message).html());
    let rest = rows.iter().skip(MAX_SHOWN).count() + notes.iter().skip(MAX_SHOWN).count();
    let card = el("section", "card changes")
        .label(&language.compare_title())
        .node(&shown)
        .with(el("p", "headline").attr("role", "status").with(summary))
        .with(callouts.by_ref().take(NOTES_ON_TOP).collect::<Vec<_>>())
        .with((!rows.is_empty()).then_some(table))
        .with(callouts.collect::<Vec<_>>())
        .with((rest > 0).then(|| ui::note(language.runtime_more(rest as u64))))
        .with(
            (report.nodes.is_empty() && !rows.is_empty())
                .then(|| ui::note(language.compare_needs_nodes())),
        )
        .with(ui::copy_button(
            language,
            language.compare_copy(),
            &markdown,
            &shown,
        ));
    card.with(ui::fold(language.compare_markdown(), move || {
        ui::code(language, language.export_markdown(), &markdown)
    }))
    .html()
}
