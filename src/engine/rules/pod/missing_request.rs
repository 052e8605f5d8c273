//! Containers that ask for no CPU or no memory.

use super::{lacking, read_whole};
use crate::engine::advise::change::Change;
use crate::engine::facts::Facts;
use crate::engine::model::Side;
use crate::engine::rules::fix::change_resources;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "missing-request",
    severity: Severity::Warning,
    check,
    title: Language::missing_request_title,
    explanation: Language::missing_request_why,
    example: "resources:\n  limits:\n    memory: 256Mi\n",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let (language, sizing) = (facts.settings.language, &facts.settings.sizing);
    for workload in read_whole(facts) {
        let [cpu, memory] =
            ["cpu", "memory"].map(|resource| lacking(workload, Side::Requests, resource));
        let Some(&first) = cpu.first().into_iter().chain(memory.first()).min() else {
            continue;
        };
        let names = |containers: &[usize]| {
            language.names(
                containers
                    .iter()
                    .map(|at| workload.pod.containers[*at].name.as_str()),
            )
        };
        let count = |containers: &[usize]| containers.len() as u64;
        let message = match (cpu.is_empty(), memory.is_empty()) {
            _ if cpu == memory => language.missing_both_requests(count(&cpu), &names(&cpu)),
            (false, true) => language.missing_cpu_request(count(&cpu), &names(&cpu)),
            (true, false) => language.missing_memory_request(count(&memory), &names(&memory)),
            _ => language.missing_some_requests(&names(&cpu), &names(&memory)),
        };
        let starting_points = [
            ("cpu", &cpu, sizing.default_cpu_request),
            ("memory", &memory, sizing.default_memory_request),
        ];
        let changes = starting_points
            .iter()
            .flat_map(|(resource, containers, amount)| {
                containers.iter().map(move |at| {
                    Change::new(Some(*at), Side::Requests, resource, amount.to_string())
                })
            });
        let fix = change_resources(
            facts,
            workload,
            &changes.collect::<Vec<_>>(),
            language.fix_add_requests(),
        );
        findings
            .add(workload.span_of(first), Some(workload), message)
            .fixes(fix);
    }
}
