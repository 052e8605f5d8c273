//! A kind that podfit does not know, with signs of pods.

use crate::engine::facts::Facts;
use crate::engine::model::{Coverage, Guess, NotCounted, ReadErrorKind};
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "unknown-kind",
    severity: Severity::Warning,
    check,
    title: Language::unknown_kind_title,
    explanation: Language::unknown_kind_explanation,
    example: "\
apiVersion: example.org/v1
kind: Broker
metadata:
  name: events
spec:
  replicas: 3
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {memory: 1Gi}
",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for workload in facts
        .cluster
        .workloads
        .iter()
        .filter(|own| own.spec.guess == Some(Guess::UnknownKind))
    {
        let meta = &workload.object.meta;
        if findings.is_first_at(meta.span) {
            findings.add(
                meta.span,
                Some(workload),
                language.unknown_kind_counted(&meta.kind),
            );
        }
    }
    for document in &facts.reading.inventory.documents {
        if let Coverage::NotCounted(NotCounted::UnknownKind { kind, name }) = &document.coverage {
            let message = language.unknown_kind_not_counted(kind, name);
            findings.add(document.span, None, message);
        }
    }
    for error in &facts.reading.inventory.errors {
        if let ReadErrorKind::MissingTemplate { name, source } = &error.kind {
            let message = language.unknown_kind_missing_template(name, &source.kind, &source.name);
            findings.add(error.span, None, message);
        }
    }
}
