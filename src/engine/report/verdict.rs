//! A namespace's verdict under its policies, in one sentence. The worst thing that happens is what it says.

use serde::{Deserialize, Serialize};

use super::{QuotaLine, QuotaReport};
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

pub fn verdict(
    facts: &Facts,
    namespace: &Namespace,
    quotas: &[QuotaReport],
    complete: bool,
) -> Option<Statement> {
    if namespace.quotas.is_empty() && namespace.limit_ranges.is_empty() {
        return None;
    }
    let language = facts.settings.language;
    let workloads = || {
        facts
            .cluster
            .workloads_in(namespace)
            .filter(|workload| !workload.left_out)
    };
    let lines = || {
        quotas
            .iter()
            .filter(|quota| quota.applies)
            .flat_map(|quota| &quota.keys)
    };
    let rolling = |verdict| {
        workloads().find_map(|workload| {
            Some((
                workload,
                workload
                    .rollout
                    .as_ref()
                    .filter(|rollout| rollout.from_steady.verdict == verdict)?
                    .from_steady
                    .shortfall
                    .as_ref()?,
            ))
        })
    };
    let short_of = |demand: fn(&QuotaLine) -> Quantity| {
        tightest(lines().filter(|line| demand(line) > line.hard), demand)
            .map(|line| (line.key.as_str(), demand(line) - line.hard))
    };
    let refused_object = || {
        namespace
            .refused
            .first()
            .map(|&at| &facts.cluster.refused[at].0.meta)
    };

    let (tone, message) = if let Some((workload, refusal)) =
        workloads().find_map(|workload| Some((workload, workload.refusal.as_ref()?)))
    {
        let others = workloads()
            .filter(|workload| workload.refusal.is_some())
            .count() as u64
            - 1;
        let rest = (others > 0).then(|| language.verdict_others_refused(others));
        (
            Tone::Bad,
            language.sentences(
                [refused(language, workload, refusal, quotas)]
                    .into_iter()
                    .chain(rest),
            ),
        )
    } else if let Some(meta) = refused_object() {
        (
            Tone::Bad,
            language.verdict_object_refused(&meta.kind, &meta.name),
        )
    } else if let Some(workload) =
        workloads().find(|workload| !workload.further_objections.is_empty())
    {
        (Tone::Bad, language.verdict_claim_refused(workload.name()))
    } else if workloads().next().is_none() {
        (Tone::Neutral, language.verdict_no_workloads())
    } else if namespace.quotas.is_empty() {
        (Tone::Good, language.verdict_within_limit_range())
    } else if namespace.upgrade.is_none() {
        (Tone::Neutral, language.verdict_quota_does_not_apply())
    } else if let Some((workload, short)) = rolling(Verdict::Stuck) {
        (
            Tone::Bad,
            language.verdict_stuck(workload.name(), &short.key, (&short.key, short.amount)),
        )
    } else if namespace.upgrade == Some(Verdict::Stuck) {
        (Tone::Bad, language.verdict_upgrade_stuck())
    } else if let Some((workload, short)) = rolling(Verdict::Slow) {
        (
            Tone::Warning,
            language.verdict_slow(workload.name(), &short.key, (&short.key, short.amount)),
        )
    } else if let Some(short) = namespace.upgrade_shortfall.as_ref() {
        (
            Tone::Warning,
            language.verdict_upgrade_slow(&short.key, (&short.key, short.amount)),
        )
    } else if let Some(short) = short_of(|line| line.max) {
        (Tone::Warning, language.verdict_short_at_max(short.0, short))
    } else if let Some(short) = short_of(|line| line.rollout) {
        (
            Tone::Warning,
            language.verdict_short_rolling_at_max(short.0, short),
        )
    } else {
        // A quota's count of Services may be full without that being what anyone asks about.
        let of_pods = lines().filter(|line| {
            line.rollout > line.elsewhere
                && (line.key.ends_with("pods") || Dimension::of(&line.key) != Dimension::Count)
        });
        match tightest(of_pods, |line| line.rollout) {
            Some(line) if line.rollout == line.hard => {
                (Tone::Good, language.verdict_fits_exactly(&line.key))
            }
            Some(line) => (
                Tone::Good,
                language.verdict_fits_with_spare((&line.key, line.hard - line.rollout), &line.key),
            ),
            None => (Tone::Good, language.verdict_fits()),
        }
    };
    Some(match tone {
        Tone::Good if !complete => Statement {
            tone: Tone::Neutral,
            message: language.verdict_incomplete(),
        },
        _ => Statement { tone, message },
    })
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
            let short = tightest(exceeded, |line| line.steady)
                .map(|line| (line.key.as_str(), line.steady - line.hard));
            short.map_or_else(
                || language.cause_invalid(),
                |short| language.cause_short(short.0, short),
            )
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
        0 => language.verdict_none_start(workload.name(), &cause),
        admitted => {
            language.verdict_some_start(admitted, workload.replicas.steady, workload.name(), &cause)
        }
    }
}

/// The line whose demand is the largest share of its `hard`.
fn tightest<'a>(
    lines: impl Iterator<Item = &'a QuotaLine>,
    demand: fn(&QuotaLine) -> Quantity,
) -> Option<&'a QuotaLine> {
    lines.max_by_key(|line| (demand(line) * 10_000).div_floor(line.hard))
}
