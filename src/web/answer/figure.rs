//! One number of the report, which explains itself when clicked.

use yew::Html;

use super::Answer;
use crate::engine::kube::count::Level;
use crate::engine::kube::rollout::Verdict;
use crate::engine::quantity::{Amounts, Quantity};
use crate::engine::report::{Explain, Figure, MAIN_KEYS, Scope};
use crate::text::{Language, Phrase, Style};
use crate::web::state::Detail;
use crate::web::ui::{self, Content, Tag, Tone, el};

/// What stands under a key. A missing amount is never shown as 0.
#[derive(Clone, Copy)]
pub enum Value {
    Amount(Quantity),
    NotSet,
    Unbounded,
}

impl Value {
    /// `unbounded` has the resources that nothing caps.
    pub fn new(key: &str, amount: Option<Quantity>, unbounded: &[String]) -> Value {
        let limited = key.strip_prefix("limits.");
        if unbounded
            .iter()
            .any(|resource| Some(resource.as_str()) == limited)
        {
            return Value::Unbounded;
        }
        amount.map_or(Value::NotSet, Value::Amount)
    }

    pub fn view(self, language: Language, key: &str) -> Tag {
        match self {
            Value::Amount(amount) => ui::amount(language, key, amount),
            Value::NotSet => el("span", "muted").with(language.figure_not_set()),
            Value::Unbounded => el("span", "muted").with(language.figure_unbounded()),
        }
    }
}

impl Answer {
    /// `value` as a button that opens its sum.
    pub(super) fn figure(&self, value: Value, scope: &Scope, figure: Figure, key: &str) -> Html {
        let language = self.language;
        let (what, when) = (key_title(language, key), figure_title(language, figure));
        let title = match scope {
            Scope::Everything => language.sum_title(&what, &when),
            Scope::Namespace(name) => language.sum_title_of(&what, name, &when),
            Scope::Workload(id) => {
                language.sum_title_of(&what, id.splitn(3, '/').last().unwrap_or(id), &when)
            }
        };
        let is_a_floor = !self.report.complete
            && matches!(value, Value::Amount(_))
            && !matches!(scope, Scope::Workload(_));
        let query = Explain {
            scope: scope.clone(),
            figure,
            key: key.to_owned(),
        };
        let button = self.opener("figure", Detail::Sum(query, title));
        button
            .with(is_a_floor.then_some("≥\u{a0}"))
            .with(value.view(language, key))
            .html()
    }
}

/// The main keys, then the others that `amounts` has some of.
pub fn keys_of(amounts: &Amounts) -> Vec<&str> {
    // An extended resource's limit is always its request.
    let is_repeat = |key: &str, amount| {
        key.strip_prefix("limits.")
            .is_some_and(|resource| amounts.of(&format!("requests.{resource}")) == amount)
    };
    let others = amounts
        .iter()
        .filter(|(key, amount)| amount.is_positive() && !is_repeat(key, *amount));
    let others = others
        .map(|(key, _)| &**key)
        .filter(|key| !MAIN_KEYS.contains(key) && !key.starts_with("count/"));
    MAIN_KEYS.into_iter().chain(others).collect()
}

/// A quota's key in words, where it has any.
pub fn key_title(language: Language, key: &str) -> Phrase {
    match key {
        "pods" => language.key_pods(),
        "requests.cpu" => language.key_cpu_request(),
        "limits.cpu" => language.key_cpu_limit(),
        "requests.memory" => language.key_memory_request(),
        "limits.memory" => language.key_memory_limit(),
        "requests.storage" => language.key_storage(),
        "persistentvolumeclaims" => language.key_claims(),
        _ => Phrase::styled(Style::Code, key),
    }
}

pub fn figure_title(language: Language, figure: Figure) -> Phrase {
    match figure {
        Figure::Pod => language.level_pod(),
        Figure::Total(Level::Steady) => language.level_steady(),
        Figure::Total(Level::Max) => language.level_max(),
        Figure::Total(Level::Peak | Level::Draining) => language.level_rollout(),
        Figure::Suggested => language.level_suggested(),
    }
}

pub fn rollout_badge(language: Language, verdict: Verdict) -> Tag {
    match verdict {
        Verdict::Fits => ui::badge(Tone::Good, language.rollout_word_fits()),
        Verdict::Slow => ui::badge(Tone::Warning, language.rollout_word_slow()),
        Verdict::Stuck => ui::badge(Tone::Error, language.rollout_word_stuck()),
    }
}
