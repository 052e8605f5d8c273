//! A request above its limit, written or injected.

use super::has_serious_mistake;
use crate::engine::advise::change::Change;
use crate::engine::facts::Facts;
use crate::engine::kube::pod::Origin;
use crate::engine::kube::refusal::RefusalReason;
use crate::engine::model::Side;
use crate::engine::quantity::{Dimension, MistakeKind, diagnose};
use crate::engine::rules::fix::change_resources;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "request-above-limit",
    severity: Severity::Error,
    check,
    title: Language::request_above_limit_title,
    explanation: Language::request_above_limit_why,
    example: "resources:\n  requests:\n    cpu: 100m\n    memory: 1Gi\n  limits:\n    memory: 512Mi\n",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for workload in facts.counted() {
        for error in workload.errors() {
            let RefusalReason::RequestAboveLimit {
                container,
                resource,
            } = &error.reason
            else {
                continue;
            };
            let own = container.map(|at| &workload.pod.containers[at]);
            let Some(resources) = own
                .map(|own| &own.resources)
                .or(workload.pod.level.as_ref())
            else {
                continue;
            };
            if has_serious_mistake(workload, *container, resource) {
                continue;
            }
            let [request, limit] = Side::BOTH.map(|side| resources.side(side).of(resource));
            let text_of = |side| {
                workload
                    .written(*container, side, resource)
                    .map(|written| written.text.clone())
            };
            let [request_text, limit_text] = [(Side::Requests, request), (Side::Limits, limit)]
                .map(|(side, amount)| {
                    text_of(side).unwrap_or_else(|| amount.for_manifest(Dimension::of(resource)))
                });
            let message = match (own, own.and_then(|own| own.origin(Side::Limits, resource))) {
                (Some(own), Some(Origin::LimitRange(range))) => language
                    .request_above_injected_limit(
                        &own.name,
                        resource,
                        &request_text,
                        &limit_text,
                        &range.meta.name,
                    ),
                (Some(own), _) => {
                    language.request_above_limit(&own.name, resource, &request_text, &limit_text)
                }
                (None, _) => language.request_above_pod_limit(resource, &request_text, &limit_text),
            };
            let fix = |side, text: &str, title| {
                change_resources(
                    facts,
                    workload,
                    &[Change::new(*container, side, resource, text)],
                    title,
                )
            };
            let raise = fix(
                Side::Limits,
                &request_text,
                language.fix_raise_limit(&request_text),
            );
            let raise = raise.filter(|_| {
                diagnose(&request_text, Dimension::of(resource))
                    .is_none_or(|slip| slip.kind != MistakeKind::BareCores)
            });
            let lower = fix(
                Side::Requests,
                &limit_text,
                language.fix_lower_request(&limit_text),
            );
            findings
                .add(error.span, Some(workload), message)
                .reasons([error.sentence.clone()])
                .fixes(raise.into_iter().chain(lower));
        }
    }
}
