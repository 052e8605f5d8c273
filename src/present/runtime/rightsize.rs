//! Requests and limits that suit the measurements.

use crate::engine::advise::rightsize::Aim;
use crate::engine::report::runtime::{RightSize, RightSizing, Suggestion};
use crate::engine::rules::fix::Fix;
use crate::present::change::Change;
use crate::present::controls::{Input, Switch};
use crate::present::field::Field;
use crate::present::figure::key_title;
use crate::present::presenter::Presenter;
use crate::present::table::{Cell, Column, Look, Table};
use crate::text::Phrase;

/// The JSON report has them all.
const MAX_ROWS: usize = 100;

pub struct Sizes {
    pub summary: Phrase,
    pub table: Table,
    /// A count of the rows that are left out.
    pub rest: Option<Phrase>,
    pub caveats: Vec<Phrase>,
    /// All the rows' fixes as one.
    pub fix: Option<Fix>,
}

impl Presenter<'_> {
    pub fn has_measurements(self) -> bool {
        self.report.observed.right_sizing.is_some()
    }

    pub fn right_sizing_controls(self) -> (Input, Switch) {
        let usual = Aim::default().margin_percent.to_string();
        let on = self.choices.what_ifs.guaranteed;
        let guaranteed = Switch {
            label: self.language.rightsize_guaranteed(),
            on,
            toggle: Change::Guaranteed(!on),
        };
        (self.what_if(Field::MemoryMargin, &usual), guaranteed)
    }

    /// The what-if to ask the engine.
    pub fn right_size(self) -> RightSize {
        let (margin, guaranteed) = self.right_sizing_controls();
        RightSize(Aim {
            margin_percent: margin.count().unwrap_or(Aim::default().margin_percent),
            guaranteed: guaranteed.on,
        })
    }

    /// `asked` is the engine's answer to that what-if. None while the margin is refused.
    pub fn right_sizing(self, asked: Option<&RightSizing>) -> Option<Sizes> {
        let language = self.language;
        self.right_sizing_controls().0.count()?;
        let sizing = match asked {
            Some(asked) if self.right_size().0 != Aim::default() => asked,
            // The report's own fixes are sure to be for the report's text.
            _ => self.report.observed.right_sizing.as_ref()?,
        };

        // The CPU limit is nearly always left alone, and is then not worth a column.
        let mut keys = Suggestion::KEYS.to_vec();
        let changes = |key: &str| {
            sizing
                .containers
                .iter()
                .any(|it| it.now.get(key) != it.suggested.get(key))
        };
        keys.retain(|key| *key != "limits.cpu" || changes(key));
        let mut columns = vec![Column::text(language.runtime_container())];
        columns.extend(
            keys.iter()
                .map(|key| Column::numbers(key_title(language, key))),
        );
        let shown = sizing.containers.iter().take(MAX_ROWS);

        Some(Sizes {
            summary: sizing.summary.clone(),
            table: Table {
                title: language.rightsize_title(),
                columns,
                rows: shown
                    .map(|suggestion| self.suggestion_row(suggestion, &keys))
                    .collect(),
            },
            rest: match sizing.containers.len().saturating_sub(MAX_ROWS) {
                0 => None,
                rest => Some(language.runtime_more(rest as u64)),
            },
            caveats: sizing.caveats.clone(),
            fix: sizing.fix.clone(),
        })
    }

    fn suggestion_row(self, suggestion: &Suggestion, keys: &[&str]) -> Vec<Cell> {
        let language = self.language;
        let mut row = vec![Cell {
            below: vec![Cell::note(suggestion.evidence.clone())],
            fix: suggestion.fix.clone(),
            ..Cell::name(&suggestion.name)
        }];
        for key in keys {
            let measured = suggestion.measured.get(key).map(|amount| match *key {
                "requests.cpu" => language.rightsize_p95(amount),
                "requests.memory" => language.rightsize_median(amount),
                _ => language.rightsize_peak(amount),
            });
            row.push(Cell {
                below: measured.map(Cell::note).into_iter().collect(),
                ..Cell::new(Look::Figure, suggestion.step(language, key))
            });
        }
        row
    }
}
