//! Any other refusal over a field that podfit reads.

use crate::engine::facts::Facts;
use crate::engine::kube::Deployed;
use crate::engine::kube::refusal::{Ground, Objection};
use crate::engine::model::{Cause, Flaw, Meta, Span, Stray};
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
            .flaws
            .iter()
            .filter(|flaw| !flaw.hides_resources())
            .for_each(|flaw| report_flaw(facts, findings, &object.meta, workload, flaw));
    }
    for workload in facts.counted().filter(|workload| !workload.pod_is_sound) {
        report_objections(facts, findings, &workload.object.meta, Some(workload), workload.objections().collect());
    }
    for (object, refusal) in &facts.cluster.refused {
        report_objections(facts, findings, &object.meta, None, refusal.objections.iter().collect());
    }
    // The page's form shows its own faults.
    for fault in facts.cluster.fleet.faults.iter().filter(|fault| fault.span != Span::NOWHERE) {
        let language = facts.settings.language;
        findings.add(fault.span, None, language.nodes_fault(&fault.name, &pool_fault(language, fault.field)));
    }
}

fn report_flaw(facts: &Facts, findings: &mut Findings, meta: &Meta, workload: Option<&Deployed>, flaw: &Flaw) {
    if !findings.is_first_at(flaw.span) {
        return;
    }
    let language = facts.settings.language;
    let (correction, fix) = match &flaw.cause {
        Cause::WrongType { correction: Some(text), .. } => {
            (Some(text.as_str()), Fix::replace(facts, language.fix_write(text), flaw.span, text))
        }
        Cause::UnknownField(Stray::Misspelt { wanted, .. }) => {
            let mut editor = Editor::new(facts);
            (
                Some(*wanted),
                editor.set_scalar(flaw.span, wanted).and_then(|()| editor.finish(language.fix_write(wanted))),
            )
        }
        _ => (None, None),
    };
    let refused = language.invalid_object(&meta.kind, &meta.name, &flaw.sentence);
    let message = language.sentences([refused].into_iter().chain(correction.map(|text| language.slip_write(text))));
    findings.add(flaw.span.or(meta.span), workload, message).fixes(fix);
}

/// The server may have several sentences about one value, which is one cause.
fn report_objections(
    facts: &Facts,
    findings: &mut Findings,
    meta: &Meta,
    workload: Option<&Deployed>,
    mut objections: Vec<&Objection>,
) {
    let language = facts.settings.language;
    objections.retain(|objection| matches!(objection.ground, Ground::Invalid | Ground::MissingClass { .. }));
    for objection in objections {
        let message = match &objection.ground {
            _ if !findings.is_first_at(objection.span) => continue,
            Ground::MissingClass { name } => language.invalid_class(name, &objection.sentence),
            _ if workload.is_some_and(|workload| !workload.is_turned_away) => {
                language.invalid_pods(&meta.kind, &meta.name, &objection.sentence)
            }
            _ => language.invalid_object(&meta.kind, &meta.name, &objection.sentence),
        };
        findings.add(objection.span.or(meta.span), workload, message);
    }
}
