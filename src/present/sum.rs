//! A figure, term by term.

use super::bar::{Bar, Fill};
use super::figure::{figure_title, key_title, reveals};
use super::presenter::Presenter;
use super::table::{Cell, Column, Look, Table};
use crate::engine::quantity::Dimension;
use crate::engine::report::{Explain, Scope, Sum};
use crate::text::Phrase;

pub struct Terms {
    /// None if nothing adds to the figure, which a note then says.
    pub table: Option<Table>,
    pub notes: Vec<Phrase>,
}

impl Presenter<'_> {
    pub fn sum_title(self, query: &Explain) -> Phrase {
        let language = self.language;
        let what = key_title(language, &query.key);
        let when = figure_title(language, query.figure);
        match &query.scope {
            Scope::Everything => language.sum_title(&what, &when),
            Scope::Namespace(name) => language.sum_title_of(&what, name, &when),
            Scope::Workload(id) => {
                let name = self.workload(id).map_or(id, |workload| &workload.name);
                language.sum_title_of(&what, name, &when)
            }
        }
    }

    pub fn terms(self, query: &Explain, sum: &Sum) -> Terms {
        let (language, key) = (self.language, query.key.as_str());
        let mut notes = sum.notes.clone();
        if sum.terms.is_empty() {
            notes.insert(0, language.sum_empty());
            return Terms { table: None, notes };
        }
        let exact = sum.total.for_manifest(Dimension::of(key));
        if exact != language.amount(key, sum.total) {
            notes.insert(0, language.sum_exactly(&exact));
        }

        let mut rows = Vec::new();
        for term in &sum.terms {
            rows.push(vec![
                Cell::from(term.label.clone()).with_action(reveals(term.place.as_ref())),
                Bar::new(&[(Fill::Solid, term.amount)], sum.total).into(),
                Cell::new(
                    Look::Figure,
                    language.sum_product(term.times, (key, term.each)),
                ),
                self.amount(key, term.amount),
            ]);
        }
        rows.push(vec![
            Cell::new(Look::Strong, language.sum_total()),
            Cell::default(),
            Cell::default(),
            self.amount(key, sum.total).with_look(Look::Strong),
        ]);
        let columns = vec![
            Column::text(language.sum_term()),
            Column::bars(language.sum_share()).wide_only(),
            Column::numbers(language.sum_pods_times_each()),
            Column::numbers(language.sum_amount()),
        ];
        let table = Table {
            title: language.sum_total(),
            columns,
            rows,
        };
        Terms {
            table: Some(table),
            notes,
        }
    }
}
