//! Single figures, and the words for keys and levels.

use super::change::Change;
use super::choices::Sheet;
use super::controls::Action;
use super::presenter::Presenter;
use super::statement::Tone;
use super::table::{Cell, Look};
use crate::engine::kube::count::Level;
use crate::engine::kube::rollout::Verdict;
use crate::engine::quantity::{Amounts, Dimension, Quantity};
use crate::engine::report::{Explain, Figure, MAIN_KEYS, Scope, Value};
use crate::engine::rules::Place;
use crate::text::{Language, Phrase, Style};

/// The levels that are shown. `Peak` is not, so that "during a rollout" has one meaning.
pub(super) const LEVELS: [Level; 3] = [Level::Steady, Level::Max, Level::Draining];

impl Presenter<'_> {
    /// An amount under `key`, with the exact one at hand.
    pub(super) fn amount(self, key: &str, amount: Quantity) -> Cell {
        Cell {
            tooltip: Some(amount.for_manifest(Dimension::of(key))),
            ..Cell::figure(&self.language.amount(key, amount))
        }
    }

    pub(super) fn value(self, key: &str, value: Value) -> Cell {
        match value {
            Value::Amount(amount) => self.amount(key, amount),
            _ => Cell::new(Look::Muted, value.text(self.language, key)),
        }
    }

    /// A value that opens its sum. Where input is not counted, a total is only a lower bound.
    pub(super) fn sum(self, scope: &Scope, figure: Figure, key: &str, value: Value) -> Cell {
        let mut cell = self.value(key, value);
        let is_total = !matches!(scope, Scope::Workload(_));
        if is_total && !self.report.complete && value.amount().is_some() {
            cell = self.at_least(cell);
        }
        let query = Explain {
            scope: scope.clone(),
            figure,
            key: key.to_owned(),
        };
        cell.with_action(Some(opens(Sheet::Sum(query))))
    }

    pub(super) fn at_least(self, cell: Cell) -> Cell {
        Cell {
            text: self.language.figure_at_least(&cell.text),
            ..cell
        }
    }

    /// `values.yaml:12`, which leads there.
    pub(super) fn place(self, place: &Place) -> Cell {
        Cell::new(Look::Place, place_text(&place.file, place.line))
            .with_action(reveals(Some(place)))
    }

    pub(super) fn rollout_badge(self, verdict: Verdict) -> Cell {
        match verdict {
            Verdict::Fits => Cell::badge(Tone::Good, self.language.rollout_word_fits()),
            Verdict::Slow => Cell::badge(Tone::Warning, self.language.rollout_word_slow()),
            Verdict::Stuck => Cell::badge(Tone::Error, self.language.rollout_word_stuck()),
        }
    }
}

pub(super) fn place_text(file: &str, line: usize) -> Phrase {
    Phrase::styled(Style::Code, &format!("{file}:{line}"))
}

pub(super) fn opens(sheet: Sheet) -> Action {
    Action::Change(Change::Sheet(Some(sheet)))
}

pub(super) fn reveals(place: Option<&Place>) -> Option<Action> {
    place.cloned().map(Action::Reveal)
}

/// The keys beside the main ones that `amounts` has some of.
pub(super) fn other_keys(amounts: &Amounts) -> Vec<&str> {
    let mut keys = Vec::new();
    for (key, amount) in amounts.iter() {
        // An extended resource's limit is always its request.
        let repeats_request = key
            .strip_prefix("limits.")
            .is_some_and(|resource| amounts.of(&format!("requests.{resource}")) == amount);
        let is_listed = MAIN_KEYS.contains(&&**key) || key.starts_with("count/");
        if amount.is_positive() && !repeats_request && !is_listed {
            keys.push(&**key);
        }
    }
    keys
}

/// A quota's key in words, where it has any.
pub fn key_title(language: Language, key: &str) -> Phrase {
    match key {
        "pods" => language.key_pods(),
        "requests.cpu" => language.key_cpu_request(),
        "limits.cpu" => language.key_cpu_limit(),
        "requests.memory" => language.key_memory_request(),
        "limits.memory" => language.key_memory_limit(),
        "requests.ephemeral-storage" => language.key_ephemeral_request(),
        "limits.ephemeral-storage" => language.key_ephemeral_limit(),
        "requests.storage" => language.key_storage(),
        "persistentvolumeclaims" => language.key_claims(),
        _ => Phrase::styled(Style::Code, key),
    }
}

pub(super) fn figure_title(language: Language, figure: Figure) -> Phrase {
    match figure {
        Figure::Pod => language.level_pod(),
        Figure::Total(Level::Steady) => language.level_steady(),
        Figure::Total(Level::Max) => language.level_max(),
        Figure::Total(Level::Peak | Level::Draining) => language.level_rollout(),
        Figure::Suggested => language.level_suggested(),
    }
}
