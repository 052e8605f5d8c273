//! Containers, pods and claims outside a LimitRange's bounds.

use crate::engine::advise::change::Change;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::pod::Resources;
use crate::engine::kube::refusal::{AdmissionError, Bound, LimitViolation, RefusalReason};
use crate::engine::model::Side;
use crate::engine::quantity::{Dimension, Quantity};
use crate::engine::rules::fix::change_resources;
use crate::engine::rules::pod::add_refusal;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::{Language, Phrase};

pub const RULE: Rule = Rule {
    name: "limitrange-violation",
    severity: Severity::Error,
    check,
    title: Language::limitrange_violation_title,
    explanation: Language::limitrange_violation_why,
    example: concat!(
        "apiVersion: v1\nkind: LimitRange\nmetadata: {name: bounds}\nspec:\n  limits:\n  - type: Container\n    max: {memory: 384Mi}\n",
        api_deployment!(2),
    ),
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for workload in facts.counted() {
        let violations: Vec<_> = workload.errors().filter_map(with_violation).collect();
        let Some((error, first)) = violations.first() else {
            continue;
        };
        let subject = match first.container {
            Some(index) => language.qos_container(&workload.pod.containers[index].name),
            None if first.resource == "storage" => language.limitrange_a_claim(),
            None => language.limitrange_whole_pod(),
        };
        let changes: Option<Vec<_>> = violations
            .iter()
            .map(|(_, violation)| into_range(workload, violation))
            .collect();
        let fix = changes.and_then(|changes| {
            change_resources(
                facts,
                workload,
                &changes.concat(),
                language.fix_into_range(),
            )
        });
        add_refusal(
            facts,
            findings,
            error.span,
            workload,
            message(language, &subject, first),
        )
        .reasons(violations.iter().map(|(error, _)| error.sentence.clone()))
        .fixes(fix);
    }
    for (object, refusal) in &facts.cluster.refused {
        if let Some((error, violation)) = refusal.errors.iter().find_map(with_violation) {
            let subject = language.limitrange_claim(&object.meta.name);
            findings
                .add(
                    error.span.or(object.meta.span),
                    None,
                    message(language, &subject, violation),
                )
                .reasons(refusal.sentences());
        }
    }
}

fn with_violation(error: &AdmissionError) -> Option<(&AdmissionError, &LimitViolation)> {
    match &error.reason {
        RefusalReason::OutOfRange(violation) => Some((error, violation)),
        _ => None,
    }
}

fn message(language: Language, subject: &Phrase, violation: &LimitViolation) -> Phrase {
    let range = &violation.limit_range.meta.name;
    let (resource, allowed) = (&*violation.resource, violation.allowed.echoed());
    match violation.bound {
        Bound::Min => language.limitrange_min(subject, range, resource, &allowed),
        Bound::Max => language.limitrange_max(subject, range, resource, &allowed),
        Bound::Ratio => language.limitrange_ratio(subject, range, resource, &allowed),
    }
}

/// The least change that brings a container within one bound. None for a whole pod, where it is
/// unclear which container should give.
fn into_range(workload: &WorkloadState, violation: &LimitViolation) -> Option<Vec<Change>> {
    let (resource, allowed) = (&*violation.resource, violation.allowed);
    let resources = &workload.pod.containers.get(violation.container?)?.resources;
    let change = |side, amount: Quantity| {
        Change::new(
            violation.container,
            side,
            resource,
            amount.for_manifest(Dimension::of(resource)),
        )
    };
    if violation.bound == Bound::Ratio {
        let (side, amount) = within_ratio(resources, resource, allowed)?;
        return Some(vec![change(side, amount)]);
    }
    let mut changes = Vec::new();
    for side in Side::BOTH {
        let is_outside = match resources.side(side).get(resource) {
            Some(amount) if violation.bound == Bound::Min => amount < allowed,
            Some(amount) => amount > allowed,
            None => false,
        };
        if is_outside {
            changes.push(change(side, allowed));
        }
    }
    Some(changes)
}

/// A higher request if there is a limit, and otherwise the highest limit that the ratio allows.
fn within_ratio(
    resources: &Resources,
    resource: &str,
    ratio: Quantity,
) -> Option<(Side, Quantity)> {
    let Some(limit) = resources.positive(Side::Limits, resource) else {
        let request = resources.positive(Side::Requests, resource)?;
        return Some((
            Side::Limits,
            request * ratio.div_floor(Quantity::from_units(1)),
        ));
    };
    let step = match resource {
        "cpu" => Quantity::from_millis(1),
        _ => Quantity::from_mebibytes(1),
    };
    let least_request = limit.scaled(1000, ratio.millis().try_into().ok()?);
    Some((Side::Requests, least_request.round_up_to(step).min(limit)))
}
