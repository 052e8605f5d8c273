//! A cluster's own errors, explained.

use yew::Html;

use super::some_then_more;
use crate::engine::report::{ExceededKey, FURTHER_PODS};
use crate::text::{Language, Phrase, Style};
use crate::web::answer::Answer;
use crate::web::ui::{self, Bar, Column, Content, Tag, el};

pub fn errors(answer: &Answer) -> Option<Html> {
    let count = answer.report.input.errors.len();
    let title = answer.language.pastes_errors(count as u64);
    (count > 0).then(|| {
        ui::section(title)
            .with(some_then_more(answer, count, error))
            .html()
    })
}

/// The totals and the findings would then only say the same again.
pub fn is_only_errors(answer: &Answer) -> bool {
    let report = &answer.report;
    !report.input.errors.is_empty()
        && report.namespaces.is_empty()
        && report.findings.len() <= report.input.errors.len()
}

fn error(answer: &Answer, index: usize) -> Html {
    let errors = &answer.report.input.errors;
    let message = &errors[index].message;
    if errors.len() == 1 {
        return ui::stack()
            .with(el("p", "headline").attr("role", "status").with(message))
            .with(remedy(answer, index))
            .html();
    }
    let owned = answer.clone();
    ui::open_fold(
        false,
        el("span", "pasted-error").with(message),
        None::<Phrase>,
        move || remedy(&owned, index),
    )
}

fn remedy(answer: &Answer, index: usize) -> Html {
    let (language, error) = (answer.language, &answer.report.input.errors[index]);
    let fills = vec![
        ("solid", language.pastes_used()),
        ("error", language.pastes_asked()),
        ("limit", language.pastes_hard()),
    ];
    let keys = (!error.keys.is_empty()).then(|| {
        let bars: Vec<Html> = error
            .keys
            .iter()
            .map(|key| bar(language, key).html())
            .collect();
        ui::stack()
            .with(bars)
            .with(ui::legend(fills))
            .with(table(language, &error.keys))
    });
    let source = el("p", "note")
        .with(
            error
                .subject
                .as_deref()
                .map(|name| vec![language.pastes_refused(name).html(), " ".html()]),
        )
        .with(error.place.as_ref().map(|place| answer.line(place)));
    ui::stack()
        .with(source)
        .with(keys)
        .with(
            error
                .command
                .as_ref()
                .map(|command| ui::code(language, language.pastes_command(), command)),
        )
        .with(ui::bullets(
            error.advice.iter().map(|advice| advice.html()).collect(),
        ))
        .html()
}

fn bar(language: Language, key: &ExceededKey) -> Tag {
    let of = |amount| (key.key.as_str(), amount);
    let figures =
        language.pastes_key_figures(&key.key, of(key.used), of(key.hard), of(key.requested));
    let bar = Bar::of_levels(&[("solid", key.used), ("error", key.needed[0])], key.hard);
    el("div", "exceeded").with(ui::p(figures)).with(bar)
}

fn table(language: Language, keys: &[ExceededKey]) -> Tag {
    let mut columns = vec![Column::text(language.pastes_raise_to())];
    columns.extend(FURTHER_PODS.map(|pods| Column::number(language.pastes_further(pods))));
    let row = |key: &ExceededKey| {
        let needed = key
            .needed
            .iter()
            .map(|amount| ui::amount(language, &key.key, *amount).html());
        std::iter::once(Phrase::styled(Style::Code, &key.key).html())
            .chain(needed)
            .collect()
    };
    ui::grid(
        &language.pastes_raise_to(),
        &columns,
        keys.iter().map(row).collect(),
    )
}
