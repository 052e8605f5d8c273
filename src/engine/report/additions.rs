//! The containers that operators and webhooks add, and the sizes that are assumed for them.

use indexmap::IndexMap;

use super::assumed::{Assumed, Assumption, assume};
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::pod::PodContainer;
use crate::engine::model::{Container, Side, Span};
use crate::text::{Language, Phrase};

/// The containers that a webhook adds, and the workloads that get them.
type Injection<'a> = (Vec<&'a PodContainer>, Vec<&'a str>);

pub fn assumptions(facts: &Facts) -> Vec<Assumption> {
    let language = facts.settings.language;
    let mut list = Vec::new();
    // By webhook and by the name of the last container that it adds.
    let mut injected: IndexMap<(&str, &str), Injection> = IndexMap::new();
    for workload in facts.counted() {
        let own = from_operator(workload);
        if let Some(operator) = &workload.spec.operator
            && !own.is_empty()
        {
            let subject = format!("{}/{}", workload.object.meta.kind, workload.name());
            let message = language.added_by_operator(operator, &subject, &sizes(language, &own));
            list.push(assume(
                Assumed::Containers,
                Some(&workload.id),
                "defaults",
                message,
            ));
        }
        let mut by_webhook: IndexMap<&str, Vec<&PodContainer>> = IndexMap::new();
        for container in &workload.pod.containers {
            if let Some(webhook) = &container.added_by {
                by_webhook.entry(webhook).or_default().push(container);
            }
        }
        for (webhook, containers) in by_webhook {
            let last = containers[containers.len() - 1];
            let (_, workloads) = injected
                .entry((webhook, last.name.as_str()))
                .or_insert((containers, Vec::new()));
            workloads.push(workload.label());
        }
    }
    for ((webhook, last), (containers, workloads)) in injected {
        let first = workloads[0];
        let sizes = sizes(language, &containers);
        let message = language.added_by_webhook(webhook, &language.names(workloads), first, &sizes);
        list.push(assume(Assumed::Containers, None, last, message));
    }
    list
}

/// The containers that an operator adds, or gives a default amount.
fn from_operator(workload: &WorkloadState) -> Vec<&PodContainer> {
    let mut containers = Vec::new();
    if workload.spec.operator.is_none() {
        return containers;
    }
    let is_assumed = |written: &Container| {
        let mut entries = Side::BOTH
            .into_iter()
            .flat_map(|side| &written.resources.side(side).entries);
        written.injected || entries.any(|entry| entry.span == Span::NOWHERE)
    };
    for (index, container) in workload.pod.containers.iter().enumerate() {
        if workload.written_container(index).is_some_and(is_assumed) {
            containers.push(container);
        }
    }
    containers
}

/// A sentence for each container.
fn sizes(language: Language, containers: &[&PodContainer]) -> Phrase {
    let mut sentences = Vec::new();
    for container in containers {
        let mut amounts = Vec::new();
        for side in Side::BOTH {
            for (resource, amount) in container.resources.side(side).iter() {
                amounts.push(format!("{}.{resource}={amount}", side.key()));
            }
        }
        sentences.push(if amounts.is_empty() {
            language.added_unsized(&container.name)
        } else {
            language.added_size(&container.name, &amounts.join(", "))
        });
    }
    language.sentences(sentences)
}
