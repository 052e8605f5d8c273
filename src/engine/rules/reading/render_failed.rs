//! A chart or a kustomization that podfit cannot render exactly.

use crate::engine::facts::Facts;
use crate::engine::rules::{Findings, Place, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "render-failed",
    severity: Severity::Error,
    check,
    title: Language::render_failed_title,
    explanation: Language::render_failed_explanation,
    example: "\
# kustomization.yaml
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - https://example.com/shop/base
",
};

fn check(facts: &Facts, findings: &mut Findings) {
    for failure in &facts.targets.failures {
        let place = failure.error.origin.as_ref().map(Place::of_origin);
        findings.add_at(place, failure.error.message(facts.settings.language));
    }
}
