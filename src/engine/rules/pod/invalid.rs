//! Any other refusal over a field that podfit reads.

use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::refusal::{AdmissionError, RefusalReason};
use crate::engine::model::{Cause, FieldError, Meta, Span, UnknownFieldHint};
use crate::engine::rules::fix::{Editor, Fix};
use crate::engine::rules::{Findings, Rule, Severity, pool_fault};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "invalid",
    severity: Severity::Error,
    check,
    title: Language::invalid_title,
    explanation: Language::invalid_why,
    example: "resources:\n  requests:\n    cpu: 100m\n    memory: 128Mi\n    nvidia.com/gpu: 1\n",
};

fn check(facts: &Facts, findings: &mut Findings) {
    for (object, workload) in facts.judged() {
        object
            .field_errors
            .iter()
            .filter(|field_error| !field_error.hides_resources())
            .for_each(|field_error| {
                report_field_error(facts, findings, &object.meta, workload, field_error)
            });
    }
    for workload in facts.counted().filter(|workload| !workload.pod_is_sound) {
        report_objections(
            facts,
            findings,
            &workload.object.meta,
            Some(workload),
            workload.errors().collect(),
        );
    }
    for (object, refusal) in &facts.cluster.refused {
        report_objections(
            facts,
            findings,
            &object.meta,
            None,
            refusal.errors.iter().collect(),
        );
    }
    // The page's form shows its own faults.
    for fault in facts
        .cluster
        .fleet
        .faults
        .iter()
        .filter(|fault| fault.span != Span::NOWHERE)
    {
        let language = facts.settings.language;
        findings.add(
            fault.span,
            None,
            language.nodes_fault(&fault.name, &pool_fault(language, fault.field)),
        );
    }
}

fn report_field_error(
    facts: &Facts,
    findings: &mut Findings,
    meta: &Meta,
    workload: Option<&WorkloadState>,
    field_error: &FieldError,
) {
    if !findings.is_first_at(field_error.span) {
        return;
    }
    let language = facts.settings.language;
    let (correction, fix) = match &field_error.cause {
        Cause::WrongType {
            correction: Some(text),
            ..
        } => (
            Some(text.as_str()),
            Fix::replace(facts, language.fix_write(text), field_error.span, text),
        ),
        Cause::UnknownField(UnknownFieldHint::Misspelt { wanted, .. }) => {
            let mut editor = Editor::new(facts);
            (
                Some(*wanted),
                editor
                    .set_scalar(field_error.span, wanted)
                    .and_then(|()| editor.finish(language.fix_write(wanted))),
            )
        }
        _ => (None, None),
    };
    let refused = language.invalid_object(&meta.kind, &meta.name, &field_error.sentence);
    let message = language.sentences(
        [refused]
            .into_iter()
            .chain(correction.map(|text| language.slip_write(text))),
    );
    findings
        .add(field_error.span.or(meta.span), workload, message)
        .fixes(fix);
}

/// The server may have several sentences about one value, which is one cause.
fn report_objections(
    facts: &Facts,
    findings: &mut Findings,
    meta: &Meta,
    workload: Option<&WorkloadState>,
    mut errors: Vec<&AdmissionError>,
) {
    let language = facts.settings.language;
    errors.retain(|error| {
        matches!(
            error.reason,
            RefusalReason::Invalid | RefusalReason::MissingClass { .. }
        )
    });
    for error in errors {
        let message = match &error.reason {
            _ if !findings.is_first_at(error.span) => continue,
            RefusalReason::MissingClass { name } => language.invalid_class(name, &error.sentence),
            _ if workload.is_some_and(|workload| !workload.is_object_refused) => {
                language.invalid_pods(&meta.kind, &meta.name, &error.sentence)
            }
            _ => language.invalid_object(&meta.kind, &meta.name, &error.sentence),
        };
        findings.add(error.span.or(meta.span), workload, message);
    }
}
