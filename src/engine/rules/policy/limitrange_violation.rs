//! Containers, pods and claims outside a LimitRange's bounds.

use crate::engine::advise::change::Change;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::refusal::{AdmissionError, Bound, LimitViolation, RefusalReason};
use crate::engine::model::Side;
use crate::engine::quantity::{Dimension, Quantity};
use crate::engine::rules::fix::change_resources;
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
        let breaches = breaches(&mut workload.errors());
        let Some((first, breach)) = breaches.first() else {
            continue;
        };
        let subject = match breach.container {
            Some(at) => language.qos_container(&workload.pod.containers[at].name),
            None if breach.resource == "storage" => language.limitrange_a_claim(),
            None => language.limitrange_whole_pod(),
        };
        let changes: Option<Vec<Vec<Change>>> = breaches
            .iter()
            .map(|(_, breach)| into_range(workload, breach))
            .collect();
        let fix = changes.and_then(|changes| {
            change_resources(
                facts,
                workload,
                &changes.concat(),
                language.fix_into_range(),
            )
        });
        let finding = findings.add(
            first.span,
            Some(workload),
            message(language, &subject, breach),
        );
        finding
            .reasons(breaches.iter().map(|(error, _)| error.sentence.clone()))
            .fixes(fix);
    }
    for (object, refusal) in &facts.cluster.refused {
        if let Some((error, breach)) = breaches(&mut refusal.errors.iter()).first() {
            let message = message(
                language,
                &language.limitrange_claim(&object.meta.name),
                breach,
            );
            findings
                .add(error.span.or(object.meta.span), None, message)
                .reasons(refusal.sentences());
        }
    }
}

fn breaches<'a>(
    errors: &mut dyn Iterator<Item = &'a AdmissionError>,
) -> Vec<(&'a AdmissionError, &'a LimitViolation)> {
    errors
        .filter_map(|error| {
            if let RefusalReason::OutOfRange(breach) = &error.reason {
                Some((error, breach))
            } else {
                None
            }
        })
        .collect()
}

fn message(language: Language, subject: &Phrase, breach: &LimitViolation) -> Phrase {
    let (range, resource, allowed) = (
        &breach.limit_range.meta.name,
        &*breach.resource,
        breach.allowed.echoed(),
    );
    match breach.bound {
        Bound::Min => language.limitrange_min(subject, range, resource, &allowed),
        Bound::Max => language.limitrange_max(subject, range, resource, &allowed),
        Bound::Ratio => language.limitrange_ratio(subject, range, resource, &allowed),
    }
}

/// The least change that brings a container within one bound. For a whole pod it is unclear which container should give.
fn into_range(workload: &WorkloadState, breach: &LimitViolation) -> Option<Vec<Change>> {
    let (resource, allowed) = (&*breach.resource, breach.allowed);
    let resources = &workload.pod.containers.get(breach.container?)?.resources;
    let change = |side, amount: Quantity| {
        Change::new(
            breach.container,
            side,
            resource,
            amount.for_manifest(Dimension::of(resource)),
        )
    };
    let beyond = |is_beyond: fn(&Quantity, &Quantity) -> bool| {
        let sides = Side::BOTH.into_iter().filter(|side| {
            resources
                .side(*side)
                .get(resource)
                .is_some_and(|own| is_beyond(&own, &allowed))
        });
        sides.map(|side| change(side, allowed)).collect()
    };
    Some(
        match (breach.bound, resources.positive(Side::Limits, resource)) {
            (Bound::Min, _) => beyond(Quantity::lt),
            (Bound::Max, _) => beyond(Quantity::gt),
            (Bound::Ratio, Some(limit)) => {
                let step = if resource == "cpu" {
                    Quantity::from_millis(1)
                } else {
                    Quantity::from_mebibytes(1)
                };
                vec![change(
                    Side::Requests,
                    limit
                        .scaled(1000, allowed.millis().try_into().ok()?)
                        .round_up_to(step)
                        .min(limit),
                )]
            }
            (Bound::Ratio, None) => vec![change(
                Side::Limits,
                resources.positive(Side::Requests, resource)?
                    * allowed.div_floor(Quantity::from_units(1)),
            )],
        },
    )
}
