//! A few namespaces side by side, such as dev, staging and prod.

use super::figure::key_title;
use super::presenter::Presenter;
use super::table::{Cell, Column, Table};
use crate::engine::kube::count::Level;
use crate::engine::report::{Figure, MAIN_KEYS, NamespaceReport, Scope, Value};
use crate::text::{Phrase, Style};

/// More would not fit across. The breakdown by namespace has them all.
const MAX_ACROSS: usize = 5;

impl Presenter<'_> {
    pub fn environments(self) -> Option<Table> {
        let language = self.language;
        let has_pods = |namespace: &&NamespaceReport| namespace.max.of("pods").is_positive();
        let namespaces: Vec<_> = self.report.namespaces.iter().filter(has_pods).collect();
        if !(2..=MAX_ACROSS).contains(&namespaces.len()) {
            return None;
        }

        let mut rows = Vec::new();
        let mut add_row = |title: Phrase, cell: &dyn Fn(&NamespaceReport) -> Option<Cell>| {
            let cells: Vec<_> = namespaces.iter().map(|namespace| cell(namespace)).collect();
            if cells.iter().any(Option::is_some) {
                let mut row = vec![title.into()];
                row.extend(cells.into_iter().map(Option::unwrap_or_default));
                rows.push(row);
            }
        };
        let scope = |namespace: &NamespaceReport| Scope::Namespace(namespace.name.clone());
        for key in MAIN_KEYS {
            add_row(key_title(language, key), &|namespace| {
                let value = Value::of(key, namespace.steady.get(key), &namespace.unbounded);
                Some(self.sum(&scope(namespace), Figure::Total(Level::Steady), key, value))
            });
        }
        for key in MAIN_KEYS {
            add_row(language.environments_needs(key), &|namespace| {
                let value = Value::Amount(namespace.suggested_quota.get(key)?);
                Some(self.sum(&scope(namespace), Figure::Suggested, key, value))
            });
        }
        add_row(language.environments_upgrade(), &|namespace| {
            Some(self.rollout_badge(namespace.upgrade?))
        });

        let mut columns = vec![Column::text(language.level_steady())];
        for namespace in namespaces {
            columns.push(Column::numbers(Phrase::styled(
                Style::Name,
                &namespace.name,
            )));
        }
        Some(Table {
            title: language.environments_title(),
            columns,
            rows,
        })
    }
}
