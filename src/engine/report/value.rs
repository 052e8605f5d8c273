//! What stands under a quota's key. This is the one place that decides "no limit".

use crate::engine::quantity::Quantity;
use crate::text::{Language, Phrase, Style};

/// A missing amount is never shown as 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    NotSet,
    Amount(Quantity),
    NoLimit,
}

impl Value {
    /// The value of a sum. One container without a limit leaves the whole sum without one, and
    /// `unbounded` names the resources for which that is so.
    pub fn of(key: &str, amount: Option<Quantity>, unbounded: &[String]) -> Value {
        let limited = key.strip_prefix("limits.");
        if limited.is_some_and(|limited| unbounded.iter().any(|resource| resource == limited)) {
            return Value::NoLimit;
        }
        amount.map_or(Value::NotSet, Value::Amount)
    }

    /// The value of one container, for which a limit of 0 is none.
    pub fn of_container(key: &str, amount: Option<Quantity>) -> Value {
        if key.starts_with("limits.") && !amount.is_some_and(Quantity::is_positive) {
            return Value::NoLimit;
        }
        amount.map_or(Value::NotSet, Value::Amount)
    }

    pub fn amount(self) -> Option<Quantity> {
        match self {
            Value::Amount(amount) => Some(amount),
            Value::NotSet | Value::NoLimit => None,
        }
    }

    pub fn text(self, language: Language, key: &str) -> Phrase {
        match self {
            Value::NotSet => language.figure_not_set(),
            Value::Amount(amount) => Phrase::styled(Style::Plain, &language.amount(key, amount)),
            Value::NoLimit => language.figure_unbounded(),
        }
    }
}
