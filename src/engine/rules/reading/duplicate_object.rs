//! The same object twice.

use std::cell::LazyCell;
use std::rc::Rc;

use foldhash::HashMap;

use crate::engine::facts::Facts;
use crate::engine::kube::Duplicate;
use crate::engine::model::Body;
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
