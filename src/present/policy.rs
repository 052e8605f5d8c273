//! The suggested ResourceQuota and LimitRange, the choices behind them, and why they are this
//! large.

use super::change::Change;
use super::controls::{Input, Switch};
use super::field::Field;
use super::figure::key_title;
use super::pastes::Code;
use super::presenter::Presenter;
use super::statement::{Statement, Tone};
use super::table::{Cell, Column, Look, Table};
use crate::engine::report::{Alternative, Figure, NamespaceReport, Scope, Value, WhyThisMuch};
use crate::engine::settings::Settings;
use crate::text::Phrase;

/// The keys by which a quota is summed up.
const TELLING_KEYS: [&str; 3] = ["pods", "requests.cpu", "requests.memory"];

#[derive(Clone, PartialEq)]
pub struct Policy {
    pub sentence: Phrase,
    /// That it may be too small.
    pub warning: Option<Statement>,
    pub notes: Vec<Phrase>,
    /// How much of it is only the LimitRange's defaults.
    pub share_of_defaults: Option<Phrase>,
    /// None while a field that it rests on is refused.
    pub yaml: Option<Code>,
    pub why: WhyThisMuch,
}

pub struct PolicyChoices {
    pub inputs: Vec<Input>,
    /// The default requests, unless they stand beside their share.
    pub defaults: Vec<Input>,
    pub caps: [Cap; 2],
}

/// Whether the quota has a `limits.` key, and what comes of that.
#[derive(Clone, PartialEq)]
pub struct Cap {
    pub switch: Switch,
    pub effect: Option<Phrase>,
    /// The default limit that containers then get.
    pub default_limit: Option<Input>,
}

impl Presenter<'_> {
    /// For the namespace at `index`, if it requests anything.
    pub fn policy(self, index: usize) -> Option<Policy> {
        let (language, namespace) = (self.language, self.report.namespaces.get(index)?);
        let brief = self.policy_brief(index)?;
        let suggested = &namespace.suggested;
        let has_limit_range =
            !suggested.default_requests.is_empty() || !suggested.default_limits.is_empty();
        let title = if has_limit_range {
            language.policy_both()
        } else {
            language.policy_quota_alone()
        };
        let text = namespace.suggested_policy.clone();
        let (sentence, yaml) = match self.withheld_verdict() {
            Some(withheld) => (withheld.statement.message, None),
            None => (
                language.policy_sentence(&brief, &namespace.name),
                Some(Code { title, text }),
            ),
        };
        let warning = Tone::Warning.says(language.policy_incomplete());
        Some(Policy {
            sentence,
            warning: if self.report.complete {
                None
            } else {
                Some(warning)
            },
            notes: suggested.notes.clone(),
            share_of_defaults: self.share_of_defaults(namespace),
            yaml,
            why: WhyThisMuch {
                namespace: namespace.name.clone(),
            },
        })
    }

    /// "7 pods, 0.7 CPU and 896Mi".
    pub fn policy_brief(self, index: usize) -> Option<Phrase> {
        let namespace = self.report.namespaces.get(index)?;
        if namespace.suggested_policy.is_empty() {
            return None;
        }
        let [pods, cpu, memory] = TELLING_KEYS.map(|key| namespace.suggested.hard.of(key));
        Some(self.language.policy_brief(("pods", pods), cpu, memory))
    }

    pub fn default_requests(self) -> Vec<Input> {
        let fields = [Field::DefaultCpuRequest, Field::DefaultMemoryRequest];
        fields.map(|field| self.sizing_input(field)).into()
    }

    pub fn policy_choices(self, index: usize) -> Option<PolicyChoices> {
        let namespace = self.report.namespaces.get(index)?;
        let mut inputs = vec![self.sizing_input(Field::Margin)];
        if self.report.workloads.len() > 1 {
            let all = self.language.policy_all().to_string();
            inputs.push(self.setting(Field::RollingAtOnce, &all));
        }
        inputs.extend(self.rollout_times());
        let has_defaults = !namespace.suggested.default_requests.is_empty();
        let defaults = if has_defaults && self.share_of_defaults(namespace).is_none() {
            self.default_requests()
        } else {
            Vec::new()
        };
        Some(PolicyChoices {
            inputs,
            defaults,
            caps: [self.memory_cap(namespace), self.cpu_cap(namespace)],
        })
    }

    /// The usual ways to size a quota, and what each does to a rollout.
    pub fn sizing_methods(self, alternatives: &[Alternative]) -> Table {
        let language = self.language;
        let mut columns = vec![Column::text(language.policy_method())];
        columns.extend(TELLING_KEYS.map(|key| Column::numbers(key_title(language, key))));
        columns.push(Column::text(language.quotas_rollout()));
        let row = |alternative: &Alternative| {
            let mut row = vec![Cell {
                below: vec![Cell::note(alternative.consequence.clone())],
                ..Cell::new(Look::Strong, alternative.method.clone())
            }];
            for key in TELLING_KEYS {
                row.push(self.value(key, Value::of(key, alternative.quota.get(key), &[])));
            }
            row.push(self.rollout_badge(alternative.verdict));
            row
        };
        Table {
            title: language.policy_method(),
            columns,
            rows: alternatives.iter().map(row).collect(),
        }
    }

    /// Each key's exact minimum beside what the YAML has.
    pub fn policy_keys(self, index: usize) -> Option<Table> {
        let (language, namespace) = (self.language, self.report.namespaces.get(index)?);
        let scope = Scope::Namespace(namespace.name.clone());
        let mut rows = Vec::new();
        for (key, exact) in namespace.suggested_quota.iter() {
            let filed = Value::of(key, namespace.suggested.hard.get(key), &[]);
            rows.push(vec![
                Cell::code(key),
                self.sum(&scope, Figure::Suggested, key, Value::Amount(exact)),
                self.value(key, filed),
            ]);
        }
        Some(Table {
            title: language.level_suggested(),
            columns: vec![
                Column::text(language.quotas_key()),
                Column::numbers(language.level_suggested()),
                Column::numbers(language.policy_filed()),
            ],
            rows,
        })
    }

    fn share_of_defaults(self, namespace: &NamespaceReport) -> Option<Phrase> {
        let language = self.language;
        let mut shares = Vec::new();
        for (key, _) in namespace.suggested.from_defaults.iter() {
            if let Some(share) = namespace.share_of_defaults(key) {
                shares.push(language.policy_share(share, key));
            }
        }
        if shares.is_empty() {
            return None;
        }
        Some(language.policy_defaults(&language.list(shares)))
    }

    fn memory_cap(self, namespace: &NamespaceReport) -> Cap {
        let (language, suggested) = (self.language, &namespace.suggested);
        let chosen = self.settings.sizing.cap_memory;
        let on = chosen.unwrap_or(suggested.hard.has("limits.memory"));
        let (effect, default_limit) = match self.listed(&suggested.without_memory_limit) {
            None => (None, None),
            Some(names) if on => (
                Some(language.policy_memory_capped(&names)),
                Some(self.sizing_input(Field::DefaultMemoryLimit)),
            ),
            Some(names) => (Some(language.policy_memory_uncapped(&names)), None),
        };
        Cap {
            switch: Switch {
                label: language.policy_cap("limits.memory"),
                on,
                toggle: Change::CapMemory(!on),
            },
            effect,
            default_limit,
        }
    }

    fn cpu_cap(self, namespace: &NamespaceReport) -> Cap {
        let (language, on) = (self.language, self.settings.sizing.cap_cpu);
        let (effect, default_limit) = if on {
            let mut sentences = vec![language.policy_cpu_capped()];
            if let Some(names) = self.listed(&namespace.suggested.without_cpu_limit) {
                sentences.push(language.policy_cpu_throttled(&names));
            }
            let default_limit = self.sizing_input(Field::DefaultCpuLimit);
            (language.sentences(sentences), Some(default_limit))
        } else {
            (language.policy_cpu_uncapped(), None)
        };
        Cap {
            switch: Switch {
                label: language.policy_cap("limits.cpu"),
                on,
                toggle: Change::CapCpu(!on),
            },
            effect: Some(effect),
            default_limit,
        }
    }

    /// Emptied, it is podfit's own choice again.
    fn sizing_input(self, field: Field) -> Input {
        let usual = field.read(&Settings::default());
        self.setting(field, &usual)
    }

    fn listed(self, names: &[String]) -> Option<Phrase> {
        if names.is_empty() {
            return None;
        }
        Some(self.language.names(names.iter().map(String::as_str)))
    }
}
