//! The objects of the metrics API, and a VerticalPodAutoscaler's status.

use crate::engine::model::{Inventory, Observation, Recommendation, Reference, Subject, Usage};
use crate::engine::read::fields::measured::{add, bytes, millicores, owned, reading};
use crate::engine::read::syntax::Node;

/// False for any other kind.
pub fn read(kind: &str, root: Node, found: &mut Inventory) -> bool {
    let observations = match kind {
        "PodMetrics" => pod(root),
        "NodeMetrics" => node(root).into_iter().collect(),
        "VerticalPodAutoscaler" => recommendations(root),
        _ => return false,
    };
    add(observations, found);
    true
}

fn pod(root: Node) -> Vec<Observation> {
    let meta = root.get("metadata");
    let usage = |container: Node| {
        let sample = |resource, read: fn(&str) -> Option<u64>| {
            container
                .at(&["usage", resource])
                .text()
                .and_then(read)
                .into_iter()
                .collect()
        };
        let subject = Subject {
            namespace: owned(meta.get("namespace")),
            pod: owned(meta.get("name")),
            container: owned(container.get("name")),
        };
        let (millicores, bytes) = (sample("cpu", millicores), sample("memory", bytes));
        Observation::Usage(Usage {
            subject,
            millicores,
            bytes,
            seconds: 0,
        })
    };
    let is_sandbox = |container: &Node| container.get("name").text() == Some("POD");
    let containers = root.get("containers").items();
    containers
        .filter(|container| !is_sandbox(container))
        .map(usage)
        .collect()
}

fn node(root: Node) -> Option<Observation> {
    let bytes = bytes(root.at(&["usage", "memory"]).text()?)?;
    Some(Observation::NodeMemory {
        node: owned(root.at(&["metadata", "name"])),
        bytes,
    })
}

fn recommendations(root: Node) -> Vec<Observation> {
    let target = root.at(&["spec", "targetRef"]);
    let recommendation = |entry: Node| {
        let amount = |resource| entry.at(&["target", resource]).text().and_then(reading);
        Observation::Recommendation(Recommendation {
            namespace: owned(root.at(&["metadata", "namespace"])),
            target: Reference {
                kind: owned(target.get("kind")),
                name: owned(target.get("name")),
            },
            container: owned(entry.get("containerName")),
            cpu: amount("cpu"),
            memory: amount("memory"),
        })
    };
    root.at(&["status", "recommendation", "containerRecommendations"])
        .items()
        .map(recommendation)
        .collect()
}
