//! A few namespaces side by side, such as dev, staging and prod.

use yew::prelude::*;

use super::figure::{Value, key_title, rollout_badge};
use super::{Answer, plain};
use crate::engine::kube::count::Level;
use crate::engine::report::{Figure, MAIN_KEYS, NamespaceReport, Scope};
use crate::text::Phrase;
use crate::web::ui::{self, Column, Content};

/// More would not fit across. The table by namespace has them all.
const MAX_ACROSS: usize = 5;

pub fn section(answer: &Answer) -> Option<Html> {
    let language = answer.language;
    let namespaces: Vec<_> = answer
        .report
        .namespaces
        .iter()
        .filter(|it| it.max.of("pods").is_positive())
        .collect();
    if !(2..=MAX_ACROSS).contains(&namespaces.len()) {
        return None;
    }
    let mut rows = Vec::new();
    let mut add = |title: Phrase, cell: &dyn Fn(&NamespaceReport) -> Option<Html>| {
        let cells: Vec<_> = namespaces.iter().map(|namespace| cell(namespace)).collect();
        if cells.iter().any(Option::is_some) {
            rows.push(
                [title.html()]
                    .into_iter()
                    .chain(cells.into_iter().map(Content::html))
                    .collect(),
            );
        }
    };
    let figure = |it: &NamespaceReport, value, figure, key| {
        answer.figure(value, &Scope::Namespace(it.name.clone()), figure, key)
    };
    for key in MAIN_KEYS {
        let value = |it: &NamespaceReport| Value::new(key, it.steady.get(key), &it.unbounded);
        add(key_title(language, key), &|it| {
            Some(figure(it, value(it), Figure::Total(Level::Steady), key))
        });
    }
    for key in MAIN_KEYS {
        let value = |it: &NamespaceReport| it.suggested_quota.get(key).map(Value::Amount);
        add(language.environments_needs(key), &|it| {
            Some(figure(it, value(it)?, Figure::Suggested, key))
        });
    }
    add(language.environments_upgrade(), &|it| {
        Some(rollout_badge(language, it.upgrade?).html())
    });

    let mut columns = vec![Column::text(language.level_steady())];
    columns.extend(
        namespaces
            .iter()
            .map(|namespace| Column::number(plain(&namespace.name))),
    );
    Some(
        ui::section(language.environments_title())
            .with(ui::grid(&language.environments_title(), &columns, rows))
            .html(),
    )
}
