//! A request above its limit, written or injected.

use super::helpers::{add_refusal, has_serious_mistake};
use crate::engine::advise::change::Change;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::pod::Origin;
use crate::engine::kube::refusal::RefusalReason;
use crate::engine::model::Side;
use crate::engine::quantity::{Dimension, MistakeKind, diagnose};
use crate::engine::rules::fix::{Fix, change_resources};
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::{Language, Phrase};

pub const RULE: Rule = Rule {
    name: "request-above-limit",
    severity: Severity::Error,
    check,
    title: Language::request_above_limit_title,
    explanation: Language::request_above_limit_why,
    example: "resources:\n  requests:\n    cpu: 100m\n    memory: 1Gi\n  limits:\n    memory: 512Mi\n",
};

fn check(facts: &Facts, findings: &mut Findings) {
    for workload in facts.counted() {
        for error in workload.errors() {
            let RefusalReason::RequestAboveLimit {
                container,
                resource,
            } = &error.reason
            else {
                continue;
            };
            if has_serious_mistake(workload, *container, resource) {
                continue;
            }
            let conflict = Conflict {
                workload,
                container: *container,
                resource,
            };
            let message = conflict.message(facts.settings.language);
            add_refusal(facts, findings, error.span, workload, message)
                .reasons([error.sentence.clone()])
                .fixes(conflict.fixes(facts));
        }
    }
}

/// A request and the limit that it is above.
struct Conflict<'a> {
    workload: &'a WorkloadState,
    /// None for the pod-level resources.
    container: Option<usize>,
    resource: &'a str,
}

impl Conflict<'_> {
    /// The amount as it is written, or as it would be if it is a default.
    fn text(&self, side: Side) -> String {
        if let Some(written) = self.workload.written(self.container, side, self.resource) {
            return written.text.clone();
        }
        let resources = self.workload.pod.resources_of(self.container);
        let amount = resources.map(|resources| resources.side(side).of(self.resource));
        amount
            .unwrap_or_default()
            .for_manifest(Dimension::of(self.resource))
    }

    fn message(&self, language: Language) -> Phrase {
        let resource = self.resource;
        let [request, limit] = Side::BOTH.map(|side| self.text(side));
        let Some(index) = self.container else {
            return language.request_above_pod_limit(resource, &request, &limit);
        };
        let container = &self.workload.pod.containers[index];
        match container.origin(Side::Limits, resource) {
            Some(Origin::LimitRange(range)) => language.request_above_injected_limit(
                &container.name,
                resource,
                &request,
                &limit,
                &range.meta.name,
            ),
            _ => language.request_above_limit(&container.name, resource, &request, &limit),
        }
    }

    fn fixes(&self, facts: &Facts) -> Vec<Fix> {
        let language = facts.settings.language;
        let [request, limit] = Side::BOTH.map(|side| self.text(side));
        let set = |side, text: &str, title| {
            let change = Change::new(self.container, side, self.resource, text);
            change_resources(facts, self.workload, &[change], title)
        };
        // A request of `500` cores is no figure to copy to the limit.
        let mistake = diagnose(&request, Dimension::of(self.resource));
        let mut fixes = Vec::new();
        if mistake.is_none_or(|mistake| mistake.kind != MistakeKind::BareCores) {
            fixes.extend(set(
                Side::Limits,
                &request,
                language.fix_raise_limit(&request),
            ));
        }
        fixes.extend(set(
            Side::Requests,
            &limit,
            language.fix_lower_request(&limit),
        ));
        fixes
    }
}
