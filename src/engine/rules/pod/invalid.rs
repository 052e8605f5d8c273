//! Any other refusal over a field that podfit reads.

use super::helpers::add_refusal;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::refusal::RefusalReason;
use crate::engine::model::{Cause, FieldError, Meta, Span, UnknownFieldHint};
use crate::engine::rules::fix::{Editor, Fix};
use crate::engine::rules::{Findings, Rule, Severity, pool_error};
use crate::text::{Language, Phrase};

pub const RULE: Rule = Rule {
    name: "invalid",
    severity: Severity::Error,
    check,
    title: Language::invalid_title,
    explanation: Language::invalid_why,
    example: "resources:\n  requests:\n    cpu: 100m\n    memory: 128Mi\n    nvidia.com/gpu: 1\n",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for (object, workload) in facts.judged() {
        for error in &object.field_errors {
            if !error.hides_resources() && findings.is_first_at(error.span) {
                report_field_error(facts, findings, &object.meta, workload, error);
            }
        }
    }
    // The server may have several sentences about one value, which is one cause.
    for workload in facts.counted().filter(|workload| !workload.pod_is_sound) {
        let meta = &workload.object.meta;
        for error in workload.errors() {
            if matches!(error.reason, RefusalReason::Invalid) && findings.is_first_at(error.span) {
                let message = if workload.is_object_refused {
                    language.invalid_object(&meta.kind, &meta.name, &error.sentence)
                } else {
                    language.invalid_pods(&meta.kind, &meta.name, &error.sentence)
                };
                add_refusal(facts, findings, error.span, workload, message);
            }
        }
    }
    for (object, refusal) in &facts.cluster.refused {
        let meta = &object.meta;
        for error in &refusal.errors {
            if matches!(error.reason, RefusalReason::Invalid) && findings.is_first_at(error.span) {
                let message = refusal_of(language, meta, &error.sentence);
                findings.add(error.span.or(meta.span), None, message);
            }
        }
    }
    for fault in &facts.cluster.cluster_nodes.faults {
        // A pool that stands in no text is from the page's form, which shows its own errors.
        if fault.span != Span::NOWHERE {
            let message = pool_error(language, fault);
            findings.add(fault.span, None, message);
        }
    }
}

fn report_field_error(
    facts: &Facts,
    findings: &mut Findings,
    meta: &Meta,
    workload: Option<&WorkloadState>,
    error: &FieldError,
) {
    let language = facts.settings.language;
    let mut sentences = vec![refusal_of(language, meta, &error.sentence)];
    let mut fix = None;
    match &error.cause {
        Cause::WrongType {
            correction: Some(text),
            ..
        } => {
            sentences.push(language.slip_write(text));
            fix = Fix::replace(facts, language.fix_write(text), error.span, text)
                .map(|fix| fix.automatic_if(true));
        }
        Cause::UnknownField(UnknownFieldHint::Misspelt {
            wanted, is_certain, ..
        }) => {
            sentences.push(language.slip_write(wanted));
            let mut editor = Editor::everywhere(facts);
            if editor.set_scalar(error.span, wanted).is_some() {
                fix = editor
                    .finish(language.fix_write(wanted))
                    .map(|fix| fix.automatic_if(*is_certain));
            }
        }
        _ => {}
    }
    findings
        .add(
            error.span.or(meta.span),
            workload,
            language.sentences(sentences),
        )
        .fixes(fix);
}

fn refusal_of(language: Language, meta: &Meta, sentence: &str) -> Phrase {
    match meta.group.as_str() {
        "podfit" => language.invalid_definition(&meta.kind, &meta.name, sentence),
        _ => language.invalid_object(&meta.kind, &meta.name, sentence),
    }
}
