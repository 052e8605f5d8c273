//! What is said about input that is no manifest: a cluster's own errors, and Compose services.

use super::bar::{Bar, Fill, Legend};
use super::presenter::Presenter;
use super::table::{Cell, Column, Table};
use crate::engine::report::{ExceededKey, FURTHER_PODS};
use crate::text::Phrase;

/// Text to copy.
#[derive(Clone, PartialEq)]
pub struct Code {
    pub title: Phrase,
    pub text: String,
}

#[derive(Clone, PartialEq)]
pub struct PastedError {
    pub message: Phrase,
    /// What was refused, and where the error stands in the input.
    pub source: Vec<Cell>,
    /// For each key of an exceeded quota: its figures in words, and as a bar.
    pub exceeded: Vec<(Phrase, Bar)>,
    pub legend: Legend,
    /// The quota that further pods would need.
    pub needed: Option<Table>,
    pub command: Option<Code>,
    pub advice: Vec<Phrase>,
}

impl Presenter<'_> {
    pub fn pasted_error_count(self) -> usize {
        self.report.input.errors.len()
    }

    /// The totals and the findings would then only say the same again.
    pub fn is_only_pasted_errors(self) -> bool {
        let (report, errors) = (self.report, self.pasted_error_count());
        errors > 0 && report.namespaces.is_empty() && report.findings.len() <= errors
    }

    pub fn pasted_error(self, index: usize) -> Option<PastedError> {
        let (language, error) = (self.language, self.report.input.errors.get(index)?);
        let mut source = Vec::new();
        if let Some(name) = &error.subject {
            source.push(Cell::note(language.pastes_refused(name)));
        }
        source.extend(error.place.as_ref().map(|place| self.place(place)));
        let command = error.command.as_ref().map(|command| Code {
            title: language.pastes_command(),
            text: command.clone(),
        });
        Some(PastedError {
            message: error.message.clone(),
            source,
            exceeded: error.keys.iter().map(|key| self.exceeded(key)).collect(),
            legend: vec![
                (Fill::Solid, language.pastes_used()),
                (Fill::Error, language.pastes_asked()),
                (Fill::Limit, language.pastes_hard()),
            ],
            needed: self.needed(&error.keys),
            command,
            advice: error.advice.clone(),
        })
    }

    /// Each Compose service's sizes, as Kubernetes writes them.
    pub fn services(self) -> Vec<Code> {
        let mut blocks = Vec::new();
        for service in &self.report.input.services {
            blocks.push(Code {
                title: self.language.pastes_service(&service.name),
                text: service.resources.clone(),
            });
        }
        blocks
    }

    fn exceeded(self, exceeded: &ExceededKey) -> (Phrase, Bar) {
        let ExceededKey {
            key,
            requested,
            used,
            hard,
            needed,
        } = exceeded;
        let figures =
            self.language
                .pastes_key_figures(key, (key, *used), (key, *hard), (key, *requested));
        let levels = [(Fill::Solid, *used), (Fill::Error, needed[0])];
        (figures, Bar::up_to(&levels, *hard))
    }

    fn needed(self, keys: &[ExceededKey]) -> Option<Table> {
        let language = self.language;
        if keys.is_empty() {
            return None;
        }
        let mut columns = vec![Column::text(language.pastes_raise_to())];
        columns.extend(FURTHER_PODS.map(|pods| Column::numbers(language.pastes_further(pods))));
        let mut rows = Vec::new();
        for ExceededKey { key, needed, .. } in keys {
            let mut row = vec![Cell::code(key)];
            row.extend(needed.map(|amount| Cell::figure(&language.exact_amount(key, amount))));
            rows.push(row);
        }
        Some(Table {
            title: language.pastes_raise_to(),
            columns,
            rows,
        })
    }
}
