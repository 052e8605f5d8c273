//! A namespace's verdict under its policies: the worst thing that happens, in one sentence.

use serde::{Deserialize, Serialize};

use super::quota::{QuotaLine, QuotaReport};
use crate::engine::facts::Facts;
use crate::engine::kube::refusal::{AdmissionStage, Refusal, RefusalReason};
use crate::engine::kube::rollout::Verdict;
use crate::engine::kube::{Namespace, WorkloadState};
use crate::engine::quantity::{Dimension, Quantity};
use crate::text::{Language, Phrase};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub tone: Tone,
    pub message: Phrase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Tone {
    Good,
    Neutral,
    Warning,
    Bad,
}

impl Statement {
    pub fn new(tone: Tone, message: Phrase) -> Statement {
        Statement { tone, message }
    }
}

/// None for a namespace with neither a quota nor a LimitRange. A verdict on part of an input ends
/// with `missing`, which says what is not counted.
pub fn verdict(
    facts: &Facts,
    namespace: &Namespace,
    quotas: &[QuotaReport],
    missing: Option<&Phrase>,
) -> Option<Statement> {
    let language = facts.settings.language;
    let statement = on_what_is_counted(facts, namespace, quotas)?;
    let Some(missing) = missing else {
        return Some(statement);
    };
    let (tone, so_far) = match statement.tone {
        Tone::Good => (Tone::Neutral, language.verdict_incomplete()),
        tone => (tone, statement.message),
    };
    Some(Statement::new(
        tone,
        language.sentences([so_far, missing.clone()]),
    ))
}

fn on_what_is_counted(
    facts: &Facts,
    namespace: &Namespace,
    quotas: &[QuotaReport],
) -> Option<Statement> {
    if namespace.quotas.is_empty() && namespace.limit_ranges.is_empty() {
        return None;
    }
    let language = facts.settings.language;
    let workloads: Vec<&WorkloadState> = facts
        .cluster
        .workloads_in(namespace)
        .filter(|workload| !workload.left_out)
        .collect();
    let lines: Vec<&QuotaLine> = quotas
        .iter()
        .filter(|quota| quota.applies)
        .flat_map(|quota| &quota.keys)
        .collect();

    if let Some(message) = admission_failure(facts, namespace, &workloads, quotas) {
        // No error rests on a guess.
        let mut refused = workloads
            .iter()
            .filter(|it| it.refusal.is_some())
            .peekable();
        let is_guessed = refused.peek().is_some() && refused.all(|it| it.refusal_is_guessed());
        let tone = if is_guessed { Tone::Warning } else { Tone::Bad };
        return Some(Statement::new(tone, message));
    }
    let statement = if workloads.is_empty() {
        Statement::new(Tone::Neutral, language.verdict_no_workloads())
    } else if namespace.quotas.is_empty() {
        Statement::new(Tone::Good, language.verdict_within_limit_range())
    } else if namespace.upgrade.is_none() {
        Statement::new(Tone::Neutral, language.verdict_quota_does_not_apply())
    } else if let Some(trouble) = rollout_trouble(language, namespace, &workloads) {
        trouble
    } else if let Some(message) = shortfall_at_max(language, &lines) {
        Statement::new(Tone::Warning, message)
    } else {
        Statement::new(Tone::Good, fits(language, &lines))
    };
    Some(statement)
}

fn admission_failure(
    facts: &Facts,
    namespace: &Namespace,
    workloads: &[&WorkloadState],
    quotas: &[QuotaReport],
) -> Option<Phrase> {
    let language = facts.settings.language;
    let mut refusals = workloads
        .iter()
        .filter_map(|workload| Some((workload, workload.refusal.as_ref()?)));
    if let Some((workload, refusal)) = refusals.next() {
        let first = refused(language, workload, refusal, quotas);
        return Some(match refusals.count() as u64 {
            0 => first,
            others => language.sentences([first, language.verdict_others_refused(others)]),
        });
    }
    if let Some(&index) = namespace.refused.first() {
        let meta = &facts.cluster.refused[index].0.meta;
        return Some(language.verdict_object_refused(&meta.kind, &meta.name));
    }
    let without_claims = workloads
        .iter()
        .find(|workload| !workload.further_errors.is_empty())?;
    Some(language.verdict_claim_refused(without_claims.name()))
}

fn rollout_trouble(
    language: Language,
    namespace: &Namespace,
    workloads: &[&WorkloadState],
) -> Option<Statement> {
    let first_with = |verdict: Verdict| {
        workloads.iter().find_map(|workload| {
            let rollout = &workload.rollout.as_ref()?.from_steady;
            if rollout.verdict != verdict {
                return None;
            }
            Some((workload.label(), rollout.shortfall.as_ref()?))
        })
    };
    if let Some((name, short)) = first_with(Verdict::Stuck) {
        let message = language.verdict_stuck(name, &short.key, (&short.key, short.amount));
        return Some(Statement::new(Tone::Bad, message));
    }
    if namespace.upgrade == Some(Verdict::Stuck) {
        return Some(Statement::new(Tone::Bad, language.verdict_upgrade_stuck()));
    }
    if let Some((name, short)) = first_with(Verdict::Slow) {
        let message = language.verdict_slow(name, &short.key, (&short.key, short.amount));
        return Some(Statement::new(Tone::Warning, message));
    }
    let short = namespace.upgrade_shortfall.as_ref()?;
    let message = language.verdict_upgrade_slow(&short.key, (&short.key, short.amount));
    Some(Statement::new(Tone::Warning, message))
}

fn shortfall_at_max(language: Language, lines: &[&QuotaLine]) -> Option<Phrase> {
    let shortfall = |demand: fn(&QuotaLine) -> Quantity| {
        let exceeded = lines.iter().filter(|line| demand(line) > line.hard);
        let line = tightest(exceeded.copied(), demand)?;
        Some((line.key.as_str(), demand(line) - line.hard))
    };
    if let Some((key, gap)) = shortfall(|line| line.max) {
        return Some(language.verdict_short_at_max(key, (key, gap)));
    }
    let (key, gap) = shortfall(|line| line.rollout)?;
    Some(language.verdict_short_rolling_at_max(key, (key, gap)))
}

fn fits(language: Language, lines: &[&QuotaLine]) -> Phrase {
    // A quota's count of Services may be full without that being what anyone asks about.
    let of_pods = lines.iter().filter(|line| {
        let counts_objects = Dimension::of(&line.key) == Dimension::Count;
        line.rollout > line.elsewhere && (line.key.ends_with("pods") || !counts_objects)
    });
    let Some(line) = tightest(of_pods.copied(), |line| line.rollout) else {
        return language.verdict_fits();
    };
    let spare = line.hard - line.rollout;
    if spare.is_zero() {
        language.verdict_fits_exactly(&line.key)
    } else {
        language.verdict_fits_with_spare((&line.key, spare), &line.key)
    }
}

fn refused(
    language: Language,
    workload: &WorkloadState,
    refusal: &Refusal,
    quotas: &[QuotaReport],
) -> Phrase {
    let cause = match refusal.errors.first().map(|error| &error.reason) {
        Some(RefusalReason::Exceeded { quota, keys, .. }) => {
            let exceeded = quotas[*quota]
                .keys
                .iter()
                .filter(|line| keys.iter().any(|key| *key == line.key));
            match tightest(exceeded, |line| line.steady) {
                Some(line) => language.cause_short(&line.key, (&line.key, line.steady - line.hard)),
                None => language.cause_invalid(),
            }
        }
        Some(RefusalReason::MustSpecify { missing, .. }) => {
            language.cause_must_specify(&language.codes(missing.iter().map(|(key, _)| &**key)))
        }
        Some(RefusalReason::OutOfRange(breach)) => {
            language.cause_limit_range(&breach.limit_range.meta.name)
        }
        _ if matches!(
            refusal.by,
            AdmissionStage::PriorityClass | AdmissionStage::RuntimeClass
        ) =>
        {
            language.cause_class()
        }
        _ => language.cause_invalid(),
    };
    match workload.admitted {
        0 => language.verdict_none_start(workload.label(), &cause),
        admitted => language.verdict_some_start(
            admitted,
            workload.replicas.steady,
            workload.label(),
            &cause,
        ),
    }
}

/// The line whose demand is the largest share of its `hard`.
fn tightest<'a>(
    lines: impl Iterator<Item = &'a QuotaLine>,
    demand: fn(&QuotaLine) -> Quantity,
) -> Option<&'a QuotaLine> {
    lines.max_by_key(|line| (demand(line) * 10_000).div_floor(line.hard))
}
