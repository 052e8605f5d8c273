//! A limit many times its request.

use super::{has_serious_mistake, read_whole};
use crate::engine::facts::Facts;
use crate::engine::model::Side;
use crate::engine::quantity::Decimal;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

/// CPU that is not there only slows a container, so it is allowed more than memory.
const NOTABLE_RATIOS: [(&str, u64); 2] = [("memory", 4), ("cpu", 10)];

pub const RULE: Rule = Rule {
    name: "limit-ratio",
    severity: Severity::Info,
    check,
    title: Language::limit_ratio_title,
    explanation: Language::limit_ratio_why,
    example: "resources:\n  requests:\n    cpu: 100m\n    memory: 128Mi\n  limits:\n    memory: 2Gi\n",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for workload in read_whole(facts) {
        let notable = NOTABLE_RATIOS.iter().find_map(|&(resource, notable)| {
            workload
                .pod
                .containers
                .iter()
                .enumerate()
                .find_map(|(at, container)| {
                    let request = container.resources.positive(Side::Requests, resource)?;
                    let limit = container
                        .resources
                        .limits
                        .get(resource)
                        .filter(|limit| *limit >= request * notable)?;
                    let written = workload
                        .written(Some(at), Side::Limits, resource)
                        .or(workload.written(Some(at), Side::Requests, resource))?;
                    let is_theirs = !workload.written_container(at)?.injected
                        && !has_serious_mistake(workload, Some(at), resource);
                    is_theirs.then(|| {
                        (
                            written.span,
                            resource,
                            &container.name,
                            Decimal::ratio(limit, request, 1),
                        )
                    })
                })
        });
        if let Some((span, resource, container, ratio)) = notable {
            let message = if resource == "cpu" {
                language.limit_ratio_cpu(container, ratio)
            } else {
                language.limit_ratio_memory(container, ratio)
            };
            findings.add(span, Some(workload), message);
        }
    }
}
