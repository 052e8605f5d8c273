//! Replica counts, rollout bounds and autoscalers' ranges.

use super::errors::{Errors, NOT_NEGATIVE};
use crate::engine::model::{Autoscaler, Count, Portion, Span, Spanned, Update, Workload};

/// `maxSurge` or `maxUnavailable`, if it is written.
type RollingBound = Option<Spanned<Portion>>;

pub fn workload(workload: &Workload, errors: &mut Errors) {
    let spec_path = workload
        .template
        .path
        .strip_suffix(".template.spec")
        .unwrap_or("spec");
    let mut not_negative = |field: &str, count: &Option<Spanned<i64>>| {
        if let Some(count) = count
            && count.value < 0
        {
            let path = format!("{spec_path}.{field}");
            errors.invalid_number(count.span, &path, count.value, NOT_NEGATIVE);
        }
    };
    match &workload.count {
        Count::Replicas(replicas) => not_negative("replicas", replicas),
        Count::Run {
            parallelism,
            completions,
            ..
        } => {
            not_negative("parallelism", parallelism);
            not_negative("completions", completions);
        }
        Count::Single | Count::PerNode => {}
    }
    if let Update::Rolling { surge, unavailable } = workload.update {
        match workload.count {
            Count::PerNode => daemon_set_rolling_update(surge, unavailable, errors),
            _ => deployment_rolling_update(surge, unavailable, errors),
        }
    }
}

fn deployment_rolling_update(surge: RollingBound, unavailable: RollingBound, errors: &mut Errors) {
    const SURGE: &str = "spec.strategy.rollingUpdate.maxSurge";
    const UNAVAILABLE: &str = "spec.strategy.rollingUpdate.maxUnavailable";
    if let Some(surge) = surge
        && number(surge) < 0
    {
        refuse(SURGE, surge, NOT_NEGATIVE, errors);
    }
    within_range(UNAVAILABLE, unavailable, errors);
    if let (Some(surge), Some(unavailable)) = (surge, unavailable)
        && number(surge) == 0
        && number(unavailable) == 0
    {
        refuse(
            UNAVAILABLE,
            unavailable,
            "may not be 0 when `maxSurge` is 0",
            errors,
        );
    }
}

/// Exactly one of the two must be positive. They default to 0 and 1.
fn daemon_set_rolling_update(surge: RollingBound, unavailable: RollingBound, errors: &mut Errors) {
    const SURGE: &str = "spec.updateStrategy.rollingUpdate.maxSurge";
    const UNAVAILABLE: &str = "spec.updateStrategy.rollingUpdate.maxUnavailable";
    within_range(SURGE, surge, errors);
    within_range(UNAVAILABLE, unavailable, errors);
    let has_surge = surge.map_or(0, number) != 0;
    let has_unavailable = unavailable.map_or(1, number) != 0;
    if has_surge
        && has_unavailable
        && let Some(surge) = surge
    {
        refuse(
            SURGE,
            surge,
            "may not be set when maxUnavailable is non-zero",
            errors,
        );
    }
    if !has_surge
        && !has_unavailable
        && let Some(unavailable) = unavailable
    {
        let detail = "Required value: cannot be 0 when maxSurge is 0";
        errors.add(unavailable.span, UNAVAILABLE, detail);
    }
}

fn within_range(path: &str, bound: RollingBound, errors: &mut Errors) {
    let Some(bound) = bound else {
        return;
    };
    if number(bound) < 0 {
        refuse(path, bound, NOT_NEGATIVE, errors);
    } else if matches!(bound.value, Portion::Percent(101..)) {
        refuse(path, bound, "must not be greater than 100%", errors);
    }
}

fn refuse(path: &str, bound: Spanned<Portion>, why: &str, errors: &mut Errors) {
    match bound.value {
        Portion::Pods(pods) => errors.invalid_number(bound.span, path, pods, why),
        Portion::Percent(percent) => errors.invalid(bound.span, path, &format!("{percent}%"), why),
    }
}

fn number(bound: Spanned<Portion>) -> i64 {
    let (Portion::Pods(number) | Portion::Percent(number)) = bound.value;
    number
}

pub fn autoscaler(autoscaler: &Autoscaler, errors: &mut Errors) {
    let unwritten = |value| Spanned {
        value,
        span: Span::NOWHERE,
    };
    let min = autoscaler.min.unwrap_or(unwritten(1));
    let max = autoscaler.max.unwrap_or(unwritten(0));
    if min.value < 1 && !autoscaler.scales_to_zero {
        let why = "must be greater than or equal to 1";
        errors.invalid_number(min.span, "spec.minReplicas", min.value, why);
    }
    let is_held = autoscaler.max.is_none() || max.value == min.value;
    if autoscaler.scales_to_zero && is_held {
        return;
    }
    let mut refuse_max = |why| errors.invalid_number(max.span, "spec.maxReplicas", max.value, why);
    if max.value < 1 {
        refuse_max("must be greater than 0");
    }
    if max.value < min.value {
        refuse_max("must be greater than or equal to `minReplicas`");
    }
}
