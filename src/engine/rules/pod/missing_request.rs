//! Containers that ask for no CPU or no memory.

use super::helpers::{container_names, containers_without, fully_read};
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
    for workload in fully_read(facts) {
        let cpu = containers_without(workload, Side::Requests, "cpu");
        let memory = containers_without(workload, Side::Requests, "memory");
        let Some(&first) = cpu.iter().chain(&memory).min() else {
            continue;
        };
        let names = |containers| container_names(facts, workload, containers);
        let message = if cpu == memory {
            language.missing_both_requests(cpu.len() as u64, &names(&cpu))
        } else if memory.is_empty() {
            language.missing_cpu_request(cpu.len() as u64, &names(&cpu))
        } else if cpu.is_empty() {
            language.missing_memory_request(memory.len() as u64, &names(&memory))
        } else {
            language.missing_some_requests(&names(&cpu), &names(&memory))
        };

        let mut changes = Vec::new();
        for (resource, containers, amount) in [
            ("cpu", &cpu, sizing.default_cpu_request),
            ("memory", &memory, sizing.default_memory_request),
        ] {
            for &index in containers {
                changes.push(Change::new(
                    Some(index),
                    Side::Requests,
                    resource,
                    amount.to_string(),
                ));
            }
        }
        let fix = change_resources(facts, workload, &changes, language.fix_add_requests());
        findings
            .add(workload.span_of(first), Some(workload), message)
            .fixes(fix);
    }
}
