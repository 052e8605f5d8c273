//! Text that a tool has yet to fill in.

use crate::engine::facts::Facts;
use crate::engine::model::ReadErrorKind;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "unrendered-template",
    severity: Severity::Error,
    check,
    title: Language::unrendered_template_title,
    explanation: Language::unrendered_template_explanation,
    example: "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicaCount }}
",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    let mut last_source = None;
    for read_error in &facts.reading.inventory.errors {
        match &read_error.kind {
            ReadErrorKind::Template => {
                let source = facts
                    .reading
                    .map
                    .locate(read_error.span)
                    .map(|location| location.source);
                if std::mem::replace(&mut last_source, source) != source {
                    findings.add(read_error.span, None, language.unrendered_template_helm());
                }
            }
            ReadErrorKind::Variable(name) if findings.is_first_at(read_error.span) => {
                findings.add(
                    read_error.span,
                    None,
                    language.unrendered_template_variable(name),
                );
            }
            _ => {}
        }
    }
}
