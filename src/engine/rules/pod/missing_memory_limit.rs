//! Containers whose memory nothing caps.

use super::{has_serious_mistake, lacking, read_whole};
use crate::engine::advise::change::Change;
use crate::engine::facts::Facts;
use crate::engine::model::Side;
use crate::engine::quantity::Dimension;
use crate::engine::rules::fix::change_resources;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "missing-memory-limit",
    severity: Severity::Warning,
    check,
    title: Language::missing_memory_limit_title,
    explanation: Language::missing_memory_limit_why,
    example: "resources:\n  requests:\n    cpu: 100m\n    memory: 128Mi\n",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for workload in read_whole(facts) {
        let containers = lacking(workload, Side::Limits, "memory");
        let Some(&first) = containers.first() else {
            continue;
        };
        let names = language.names(
            containers
                .iter()
                .map(|at| workload.pod.containers[*at].name.as_str()),
        );
        // With no request there is nothing to derive a limit from, and a wrong guess kills the container.
        let twice_the_request = |at: &usize| {
            let request = workload.pod.containers[*at]
                .resources
                .positive(Side::Requests, "memory")
                .filter(|_| !has_serious_mistake(workload, Some(*at), "memory"))?;
            Some(Change::new(
                Some(*at),
                Side::Limits,
                "memory",
                (request * 2).for_manifest(Dimension::Bytes),
            ))
        };
        let changes: Option<Vec<Change>> = containers.iter().map(twice_the_request).collect();
        let fix = changes.and_then(|changes| {
            change_resources(facts, workload, &changes, language.fix_add_memory_limits())
        });
        findings
            .add(
                workload.span_of(first),
                Some(workload),
                language.missing_memory_limit(containers.len() as u64, &names),
            )
            .fixes(fix);
    }
}
