//! The same object twice.

use std::cell::LazyCell;
use std::rc::Rc;

use foldhash::HashMap;

use crate::engine::facts::Facts;
use crate::engine::kube::Duplicate;
use crate::engine::model::{Body, WorkloadKind};
use crate::engine::rules::{Findings, Place, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "duplicate-object",
    severity: Severity::Warning,
    check,
    title: Language::duplicate_object_title,
    explanation: Language::duplicate_object_why,
    example: concat!(
        "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: budget}\nspec:\n  hard: {pods: 20}\n---\n",
        "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: budget}\nspec:\n  hard: {pods: 5}\n",
    ),
};

fn check(facts: &Facts, findings: &mut Findings) {
    objects(facts, findings);
    definitions(facts, findings);
}

/// Under different names, two definitions of one kind are no duplicates to Kubernetes.
fn definitions(facts: &Facts, findings: &mut Findings) {
    let mut later: Vec<(&str, &WorkloadKind)> = Vec::new();
    for object in facts.reading.inventory.objects.iter().rev() {
        let (Body::WorkloadKind(own), []) = (&object.body, &object.field_errors[..]) else {
            continue;
        };
        let (name, language) = (&object.meta.name, facts.settings.language);
        match later
            .iter()
            .find(|(_, other)| other.defines(&own.group, &own.kind))
        {
            Some((winner, _)) if winner == name => {}
            Some((winner, _)) => {
                let message = language.duplicate_definition(name, &own.kind, winner);
                findings.add(object.meta.span, None, message);
            }
            None => later.push((name, own)),
        }
    }
}

fn objects(facts: &Facts, findings: &mut Findings) {
    // Files that each bring their Namespace along are no mistake.
    let matters = |duplicate: &&Duplicate| !matches!(duplicate.later.body, Body::Namespace);
    let workloads: LazyCell<HashMap<_, _>, _> = LazyCell::new(|| {
        facts
            .counted()
            .map(|workload| (Rc::as_ptr(&workload.object), workload))
            .collect()
    });
    for Duplicate { earlier, later } in facts.cluster.duplicates.iter().filter(matters) {
        let (meta, language) = (&later.meta, facts.settings.language);
        let (Some(first), Some(second)) = (
            Place::of(facts, earlier.meta.span),
            Place::of(facts, meta.span),
        ) else {
            continue;
        };
        let message = match first.file == second.file {
            true => language.duplicate_object(&meta.kind, &meta.name, &first.line.to_string()),
            false => language.duplicate_object_elsewhere(&meta.kind, &meta.name, &first.file),
        };
        findings.add(
            meta.span,
            workloads.get(&Rc::as_ptr(later)).copied(),
            message,
        );
    }
}
