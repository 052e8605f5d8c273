//! Charts, overlays and projects side by side, each with its own totals and verdict.

use super::change::Change;
use super::controls::Switch;
use super::figure::key_title;
use super::presenter::Presenter;
use super::statement::{Statement, Tone};
use super::table::{Cell, Column, Table};
use crate::engine::report::{TargetReport, Value};

const KEYS: [&str; 3] = ["pods", "requests.cpu", "requests.memory"];

impl Presenter<'_> {
    /// None unless there are several. It has no row of totals, since alternatives never add up.
    pub fn targets(self) -> Option<Table> {
        let (language, targets) = (self.language, &self.report.targets);
        if targets.len() < 2 {
            return None;
        }
        let mut columns = vec![Column::text(language.targets_target())];
        columns.extend(KEYS.map(|key| Column::numbers(key_title(language, key))));
        let ticked = self.ticked_targets();
        Some(Table {
            title: language.targets_title(),
            columns,
            rows: targets
                .iter()
                .map(|target| self.target_row(target, &ticked))
                .collect(),
        })
    }

    /// Those that the reader has ticked, or until then those that are counted.
    fn ticked_targets(self) -> Vec<String> {
        let (targets, chosen) = (&self.report.targets, &self.settings.targets);
        let has_chosen = targets.iter().any(|target| chosen.contains(&target.name));
        let is_ticked = |target: &&TargetReport| {
            if has_chosen {
                chosen.contains(&target.name)
            } else {
                target.selected
            }
        };
        targets
            .iter()
            .filter(is_ticked)
            .map(|target| target.name.clone())
            .collect()
    }

    fn target_row(self, target: &TargetReport, ticked: &[String]) -> Vec<Cell> {
        let language = self.language;
        let on = ticked.contains(&target.name);
        let mut name = Cell::name(&target.name);
        name.tick = Some(Switch {
            label: language.breakdown_count(&target.name),
            on,
            toggle: Change::Targets(toggled(ticked, &target.name)),
        });
        if target.alternative {
            name.beside
                .push(Cell::badge(Tone::Info, language.targets_alternative()));
        } else if !target.selected {
            name.beside
                .push(Cell::badge(Tone::Neutral, language.workload_left_out()));
        }
        name.below
            .extend(self.target_verdict(target).map(Cell::from));

        let mut row = vec![name];
        for key in KEYS {
            let value = Value::of(key, target.totals.steady.get(key), &target.totals.unbounded);
            row.push(match value {
                _ if target.complete => self.value(key, value),
                Value::Amount(amount) => self.at_least(self.amount(key, amount)),
                // Nothing of it is counted, which is not to say that it sets nothing.
                _ => Cell::default(),
            });
        }
        row
    }

    fn target_verdict(self, target: &TargetReport) -> Option<Statement> {
        if self.withheld_verdict().is_some() {
            return None;
        }
        match &target.verdict {
            Some(verdict) => Some(verdict.into()),
            None if target.complete => None,
            None => Some(Tone::Warning.says(target.summary.clone())),
        }
    }
}

fn toggled(names: &[String], name: &str) -> Vec<String> {
    let mut toggled: Vec<String> = names.iter().filter(|it| *it != name).cloned().collect();
    if toggled.len() == names.len() {
        toggled.push(name.to_owned());
    }
    toggled
}
