//! Replica counts, rollout bounds and autoscalers' ranges.

use super::{Errors, NOT_NEGATIVE};
use crate::engine::model::{Autoscaler, Count, Portion, Span, Spanned, Update, Workload};

pub fn workload(workload: &Workload, errors: &mut Errors) {
    let spec = workload
        .template
        .path
        .strip_suffix(".template.spec")
        .unwrap_or("spec");
    let counts = match &workload.count {
        Count::Replicas(replicas) => [("replicas", *replicas), ("", None)],
        Count::Run {
            parallelism,
            completions,
            ..
        } => [("parallelism", *parallelism), ("completions", *completions)],
        Count::Single | Count::PerNode => [("", None); 2],
    };
    for (field, count) in counts {
        if let Some(count) = count.filter(|count| count.value < 0) {
            errors.invalid_number(
                count.span,
                &format!("{spec}.{field}"),
                count.value,
                NOT_NEGATIVE,
            );
        }
    }
    if let Update::Rolling { surge, unavailable } = &workload.update {
        rolling_update(
            *surge,
            *unavailable,
            matches!(workload.count, Count::PerNode),
            errors,
        );
    }
}

fn rolling_update(
    surge: Option<Spanned<Portion>>,
    unavailable: Option<Spanned<Portion>>,
    per_node: bool,
    errors: &mut Errors,
) {
    let strategy = if per_node {
        "updateStrategy"
    } else {
        "strategy"
    };
    let mut refuse = |field: &str, portion: Spanned<Portion>, why: &str| {
        let path = format!("spec.{strategy}.rollingUpdate.{field}");
        match portion.value {
            Portion::Pods(pods) => errors.invalid_number(portion.span, &path, pods, why),
            Portion::Percent(percent) => {
                errors.invalid(portion.span, &path, &format!("{percent}%"), why)
            }
        }
    };
    for (field, portion) in [("maxSurge", surge), ("maxUnavailable", unavailable)] {
        match portion {
            Some(portion) if number(portion) < 0 => refuse(field, portion, NOT_NEGATIVE),
            Some(
                portion @ Spanned {
                    value: Portion::Percent(101..),
                    ..
                },
            ) if per_node || field == "maxUnavailable" => {
                refuse(field, portion, "must not be greater than 100%");
            }
            _ => {}
        }
    }
    let is_zero = |portion: Option<Spanned<Portion>>, by_default| {
        portion.map_or(by_default, |portion| number(portion) == 0)
    };
    match (
        surge,
        unavailable,
        is_zero(surge, per_node),
        is_zero(unavailable, false),
    ) {
        (Some(surge), _, false, false) if per_node => refuse(
            "maxSurge",
            surge,
            "may not be set when maxUnavailable is non-zero",
        ),
        (_, Some(unavailable), true, true) if per_node => {
            errors.add(
                unavailable.span,
                "spec.updateStrategy.rollingUpdate.maxUnavailable",
                "Required value: cannot be 0 when maxSurge is 0",
            );
        }
        (_, Some(unavailable), true, true) => refuse(
            "maxUnavailable",
            unavailable,
            "may not be 0 when `maxSurge` is 0",
        ),
        _ => {}
    }
}

fn number(portion: Spanned<Portion>) -> i64 {
    let (Portion::Pods(number) | Portion::Percent(number)) = portion.value;
    number
}

pub fn autoscaler(autoscaler: &Autoscaler, errors: &mut Errors) {
    let or = |value| Spanned {
        value,
        span: Span::NOWHERE,
    };
    let (min, max) = (
        autoscaler.min.unwrap_or(or(1)),
        autoscaler.max.unwrap_or(or(0)),
    );
    if min.value < 1 && !autoscaler.scales_to_zero {
        errors.invalid_number(
            min.span,
            "spec.minReplicas",
            min.value,
            "must be greater than or equal to 1",
        );
    }
    if autoscaler.scales_to_zero && autoscaler.max.is_none() {
        return;
    }
    if max.value < 1 {
        errors.invalid_number(
            max.span,
            "spec.maxReplicas",
            max.value,
            "must be greater than 0",
        );
    }
    if max.value < min.value {
        errors.invalid_number(
            max.span,
            "spec.maxReplicas",
            max.value,
            "must be greater than or equal to `minReplicas`",
        );
    }
}
