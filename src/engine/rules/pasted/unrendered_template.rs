//! Text that a tool has yet to fill in.

use crate::engine::facts::Facts;
use crate::engine::model::ProblemKind;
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
    for problem in &facts.reading.inventory.problems {
        match &problem.kind {
            ProblemKind::Template => {
                let source = facts.reading.map.locate(problem.span).map(|location| location.source);
                if std::mem::replace(&mut last_source, source) != source {
                    findings.add(problem.span, None, language.unrendered_template_helm());
                }
            }
            ProblemKind::Variable(name) if findings.is_first_at(problem.span) => {
                findings.add(problem.span, None, language.unrendered_template_variable(name));
            }
            _ => {}
        }
    }
}
