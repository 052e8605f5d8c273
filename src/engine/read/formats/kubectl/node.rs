//! `kubectl describe node`: the node, and a pod for each row of its table.

use std::rc::Rc;

use super::outline::Field;
use super::output::Output;
use crate::engine::model::{
    Body, Container, KubeVersion, Meta, Node, PodStatus, PodTemplate, Reference, Requirements,
    Taint, Workload, WrittenQuantity,
};
use crate::engine::quantity::{Amounts, Quantity};
use crate::engine::read::formats::line::Line;

/// A row of the table, which has only a pod's totals.
struct ListedPod {
    meta: Meta,
    resources: Requirements,
}

pub fn read(output: &mut Output, described: Field) {
    let node = Node {
        capacity: output.amounts(described.find("Capacity")),
        allocatable: output.amounts(described.find("Allocatable")),
        taints: described
            .get("Taints")
            .values()
            .filter_map(Taint::parse)
            .collect(),
        unschedulable: described.get("Unschedulable").is_true(),
        // A description is never trimmed by hand, so it shows that taint itself.
        condition_taint: None,
        kubelet_version: described
            .find("System Info")
            .get("Kubelet Version")
            .value()
            .and_then(KubeVersion::parse),
    };
    let meta = output.cluster_meta("", "Node", described);
    let node_name = meta.name.clone();
    let rows = described.find("Non-terminated Pods").beneath.iter();
    let mut pods: Vec<ListedPod> = rows.filter_map(|row| listed_pod(output, *row)).collect();
    add_remainder(
        output,
        described.find("Allocated resources"),
        &node_name,
        &mut pods,
    );

    if !node.capacity.entries.is_empty() || !node.allocatable.entries.is_empty() {
        output.add(meta, Body::Node(Rc::new(node)));
    }
    for pod in pods {
        add_pod(output, pod, &node_name);
    }
}

fn add_pod(output: &mut Output, ListedPod { meta, resources }: ListedPod, node_name: &str) {
    let container = Container {
        name: meta.name.clone(),
        resources,
        span: meta.span,
        ..Container::default()
    };
    let mut template = PodTemplate {
        path: "spec",
        containers: vec![container],
        ..PodTemplate::default()
    };
    template.scheduling.node_name = Some(node_name.to_owned());
    let workload = Workload {
        template,
        status: Some(PodStatus::default()),
        is_summary: true,
        ..Workload::default()
    };
    output.add(meta, Body::Workload(Rc::new(workload)));
}

/// A row's first cells, without the percentages.
fn cells<'a>(row: Line<'a>) -> Vec<&'a str> {
    let words = row.text.split_ascii_whitespace();
    words
        .filter(|cell| !cell.starts_with('('))
        .take(8)
        .collect()
}

fn listed_pod(output: &Output, row: Line) -> Option<ListedPod> {
    let [namespace, name, cpu, cpu_limit, memory, memory_limit, ..] = cells(row)[..] else {
        return None;
    };
    let mut resources = Requirements::default();
    for (resource, request, limit) in [("cpu", cpu, cpu_limit), ("memory", memory, memory_limit)] {
        let request = output.amount(resource, row, request)?;
        let limit = output.amount(resource, row, limit)?;
        add_amounts(&mut resources, request, limit);
    }
    let meta = Meta {
        kind: "Pod".to_owned(),
        name: name.to_owned(),
        namespace: Some(namespace.to_owned()),
        owner: owner_by_name(name),
        live: true,
        span: output.span(row, name),
        ..Meta::default()
    };
    Some(ListedPod { meta, resources })
}

/// kubectl prints 0 for what is not set. A request of 0 stays beside a limit, which would
/// otherwise take its place.
fn add_amounts(resources: &mut Requirements, request: WrittenQuantity, limit: WrittenQuantity) {
    let is_set = |amount: &WrittenQuantity| amount.value.is_ok_and(Quantity::is_positive);
    if is_set(&request) || is_set(&limit) {
        resources.requests.entries.push(request);
    }
    if is_set(&limit) {
        resources.limits.entries.push(limit);
    }
}

/// A pod's name tells its owner: `NAME-0`, `NAME-HASH-SUFFIX` or `NAME-SUFFIX`, where generated
/// parts have no vowels.
fn owner_by_name(pod: &str) -> Option<Reference> {
    let is_generated = |part: &str| {
        part.bytes()
            .all(|byte| b"bcdfghjklmnpqrstvwxz2456789".contains(&byte))
    };
    let (name, suffix) = pod.rsplit_once('-')?;
    let hash = name.rsplit_once('-').map_or("", |(_, hash)| hash);
    let has_generated_suffix = suffix.len() == 5 && is_generated(suffix);
    let kind = if has_generated_suffix && hash.len() >= 6 && is_generated(hash) {
        "ReplicaSet"
    } else if has_generated_suffix {
        "DaemonSet"
    } else if suffix.parse::<u32>().is_ok() {
        "StatefulSet"
    } else {
        return None;
    };
    Some(Reference {
        kind: kind.to_owned(),
        name: name.to_owned(),
    })
}

/// Makes the pods add up to the node's totals. The table shows only CPU and memory, so the first
/// pod takes the other resources. If rows were cut, one more pod stands for them.
fn add_remainder(output: &Output, totals: Field, node_name: &str, pods: &mut Vec<ListedPod>) {
    let mut rest = remainder(output, totals, pods);
    if rest.requests.entries.is_empty() {
        return;
    }
    let rows_are_missing = rest
        .requests
        .get("cpu")
        .or(rest.requests.get("memory"))
        .is_some();
    if let Some(first) = pods.first_mut()
        && !rows_are_missing
    {
        first
            .resources
            .requests
            .entries
            .append(&mut rest.requests.entries);
        first
            .resources
            .limits
            .entries
            .append(&mut rest.limits.entries);
        return;
    }
    let meta = Meta {
        kind: "Pod".to_owned(),
        name: format!("others-on-{node_name}"),
        live: true,
        span: output.line_span(totals.line),
        ..Meta::default()
    };
    pods.push(ListedPod {
        meta,
        resources: rest,
    });
}

/// The node's totals, less what its listed pods have.
fn remainder(output: &Output, totals: Field, pods: &[ListedPod]) -> Requirements {
    let (mut requests, mut limits) = (Amounts::default(), Amounts::default());
    for pod in pods {
        requests.add_all(&pod.resources.requests.amounts(), 1);
        limits.add_all(&pod.resources.limits.amounts(), 1);
    }
    let mut rest = Requirements::default();
    for row in totals.beneath {
        let [resource, request, limit] = cells(*row)[..] else {
            continue;
        };
        let unlisted = |text, listed: &Amounts| {
            let total = output.amount(resource, *row, text)?;
            let difference = total.value.ok()? - listed.of(resource);
            Some(WrittenQuantity::derived(
                resource,
                difference.max(Quantity::ZERO),
                total.span,
            ))
        };
        if let (Some(request), Some(limit)) =
            (unlisted(request, &requests), unlisted(limit, &limits))
        {
            add_amounts(&mut rest, request, limit);
        }
    }
    rest
}
