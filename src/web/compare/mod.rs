//! The Compare tab: two versions of a manifest, and what the change does.

use std::rc::Rc;

use yew::prelude::*;

use super::answer::{self, Answer};
use super::bridge::{Analysed, Editor};
use super::manifest::too_large;
use super::runtime::cells;
use super::state::{Action, File, Page};
use super::ui::{self, Column, Content, el};
use crate::engine::report::Review;
use crate::export::Format;
use crate::text::Phrase;

/// Before and after, for the tab to open on.
pub const EXAMPLE: [&str; 2] = [
    include_str!("../../../static/examples/change-before.yaml"),
    include_str!("../../../static/examples/change-after.yaml"),
];

/// Of rows, and of notes. JSON has them all.
const MAX_SHOWN: usize = 200;
/// Verdicts and the worst new findings come first, and must not push the figures out of view.
const NOTES_ON_TOP: usize = 3;

pub fn view(page: &Page, analysed: &Analysed) -> Html {
    let (state, language) = (&page.state, page.language());
    let side = |title: Phrase, file: &File, typed: fn(Rc<str>) -> Action, tool: Html| {
        let editor = match file.shown.clone() {
            Some(value) => {
                html! { <Editor label={title.to_string()} {value} onchange={page.dispatch.reform(typed)} /> }
            }
            None => too_large(language, file),
        };
        vec![
            el("div", "row toolbar")
                .with(el("h2", "").with(title))
                .with(el("div", "far").with(tool))
                .html(),
            editor,
        ]
    };
    let from_manifest = ui::link_button(
        language.compare_from_manifest(),
        page.act(Action::CompareManifest),
    );
    let swap = ui::link_button(language.compare_swap(), page.act(Action::SwapVersions));
    let input = el("div", "card source")
        .with(side(
            language.compare_before(),
            &state.before,
            Action::TypeBefore,
            from_manifest.html(),
        ))
        .with(side(
            language.compare_after(),
            &state.after,
            Action::TypeAfter,
            swap.html(),
        ));
    let output = el("div", "stack answer")
        .state("aria-busy", analysed.percent.is_some())
        .with(answer::failure(language, analysed))
        .with(Answer::new(page, analysed).map(|answer| html! { <Reviewed ..answer /> }));
    el("div", "panes compare").with(input).with(output).html()
}

#[component]
fn Reviewed(answer: &Answer) -> Html {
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
