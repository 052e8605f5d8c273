//! What a change does.

use super::presenter::Presenter;
use super::statement::Statement;
use super::table::{Column, Table, cells};
use crate::engine::report;
use crate::text::Phrase;

/// Verdicts and the worst new findings come first, and must not push the figures out of view.
const NOTES_ON_TOP: usize = 3;

pub struct Review {
    pub summary: Phrase,
    /// Verdicts and findings that came or went, and workloads added and removed.
    pub first_notes: Vec<Statement>,
    /// None if no figure changes.
    pub table: Option<Table>,
    pub other_notes: Vec<Statement>,
    /// How many notes and rows are left out.
    pub omitted: u64,
    /// What else could be compared.
    pub hint: Option<Phrase>,
}

impl Presenter<'_> {
    /// With at most so many notes, and as many rows. None without an older input.
    pub fn review(self, most: usize) -> Option<Review> {
        let language = self.language;
        let report::Review {
            summary,
            notes,
            rows,
        } = self.report.review.as_ref()?;
        let [subject, what, figures @ ..] = report::Review::headings(language);
        let mut columns = vec![Column::text(subject), Column::text(what)];
        columns.extend(figures.map(Column::numbers));
        let table = Table {
            title: language.compare_title(),
            columns,
            rows: cells(&rows[..rows.len().min(most)]),
        };
        let lacks_nodes = self.report.nodes.is_empty() && !rows.is_empty();
        let mut shown = notes.iter().take(most).map(Statement::from);
        Some(Review {
            summary: summary.clone(),
            first_notes: shown.by_ref().take(NOTES_ON_TOP).collect(),
            other_notes: shown.collect(),
            table: if rows.is_empty() { None } else { Some(table) },
            omitted: (rows.len().saturating_sub(most) + notes.len().saturating_sub(most)) as u64,
            hint: lacks_nodes.then(|| language.compare_needs_nodes()),
        })
    }
}
