//! `kubectl describe node`: the node, and a pod for each row of its table.

use std::rc::Rc;

use super::{Field, Line, Output};
use crate::engine::model::{
    Body, Container, Meta, Node, PodStatus, PodTemplate, Reference, Requirements, ResourceList,
    Side, Taint, Workload, WrittenQuantity,
};
use crate::engine::quantity::{Amounts, Quantity};

pub fn read(output: &mut Output, described: Field) {
    let node = Node {
        capacity: output.amounts(described.find("Capacity")),
        allocatable: output.amounts(described.find("Allocatable")),
        taints: described
            .get("Taints")
            .values()
            .filter_map(Taint::parse)
            .collect(),
        unschedulable: described.get("Unschedulable").value() == Some("true"),
    };
    let meta = Meta {
        namespace: None,
        ..output.meta("Node", described, "node")
    };
    let rows = described.find("Non-terminated Pods").beneath.iter();
    let mut pods: Vec<(Meta, Requirements)> = rows.filter_map(|row| pod(output, *row)).collect();
    add_remainder(
        output,
        described.find("Allocated resources"),
        &meta,
        &mut pods,
    );
    let name = meta.name.clone();
    if !node.capacity.entries.is_empty() || !node.allocatable.entries.is_empty() {
        output.add(meta, Body::Node(Rc::new(node)));
    }
    for (meta, resources) in pods {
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
        template.scheduling.node_name = Some(name.clone());
        let workload = Workload {
            template,
            status: Some(PodStatus::default()),
            is_summary: true,
            ..Workload::default()
        };
        output.add(meta, Body::Workload(Rc::new(workload)));
    }
}

/// A row's cells, without the percentages.
fn cells<'a>(row: Line<'a>) -> Vec<&'a str> {
    row.text
        .split_ascii_whitespace()
        .filter(|cell| !cell.starts_with('('))
        .take(8)
        .collect()
}

fn pod(output: &Output, row: Line) -> Option<(Meta, Requirements)> {
    let [namespace, name, cpu, cpu_limit, memory, memory_limit, ..] = cells(row)[..] else {
        return None;
    };
    let mut resources = Requirements::default();
    for (resource, request, limit) in [("cpu", cpu, cpu_limit), ("memory", memory, memory_limit)] {
        add(
            &mut resources,
            output.amount(resource, row, request)?,
            output.amount(resource, row, limit)?,
        );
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
    Some((meta, resources))
}

/// kubectl prints 0 for what is not set. A request of 0 stays beside a limit, which would otherwise take its place.
fn add(resources: &mut Requirements, request: WrittenQuantity, limit: WrittenQuantity) {
    let is_set = |amount: &WrittenQuantity| amount.value.is_ok_and(Quantity::is_positive);
    resources
        .requests
        .entries
        .extend((is_set(&request) || is_set(&limit)).then_some(request));
    resources
        .limits
        .entries
        .extend(is_set(&limit).then_some(limit));
}

/// A pod's name tells its owner: `NAME-0`, `NAME-HASH-SUFFIX` or `NAME-SUFFIX`, where made-up parts have no vowels.
fn owner_by_name(pod: &str) -> Option<Reference> {
    let is_made_up = |part: &str| {
        part.bytes()
            .all(|byte| b"bcdfghjklmnpqrstvwxz2456789".contains(&byte))
    };
    let (name, suffix) = pod.rsplit_once('-')?;
    let hash = name.rsplit_once('-').map_or("", |(_, hash)| hash);
    let kind = match suffix.len() {
        5 if is_made_up(suffix) && hash.len() >= 6 && is_made_up(hash) => "ReplicaSet",
        5 if is_made_up(suffix) => "DaemonSet",
        _ => suffix.parse::<u32>().map(|_| "StatefulSet").ok()?,
    };
    Some(Reference {
        kind: kind.to_owned(),
        name: name.to_owned(),
    })
}

/// Makes the pods add up to the node's totals.
///
/// The table shows only CPU and memory, so the first pod takes the rest. If rows were cut, one more pod stands for them.
fn add_remainder(
    output: &Output,
    totals: Field,
    node: &Meta,
    pods: &mut Vec<(Meta, Requirements)>,
) {
    let mut listed = [Amounts::default(), Amounts::default()];
    for (sum, side) in listed.iter_mut().zip(Side::BOTH) {
        pods.iter()
            .for_each(|(_, resources)| sum.add_all(&resources.side(side).amounts(), 1));
    }
    let mut rest = Requirements::default();
    for row in totals.beneath {
        let [resource, request, limit] = cells(*row)[..] else {
            continue;
        };
        let left = |text, listed: &Amounts| {
            let total = output.amount(resource, *row, text)?;
            Some(WrittenQuantity::derived(
                resource,
                (total.value.ok()? - listed.of(resource)).max(Quantity::ZERO),
                total.span,
            ))
        };
        if let (Some(request), Some(limit)) = (left(request, &listed[0]), left(limit, &listed[1])) {
            add(&mut rest, request, limit);
        }
    }
    let has_own = |list: &ResourceList| list.get("cpu").or(list.get("memory")).is_some();
    match pods.first_mut() {
        _ if rest.requests.entries.is_empty() => {}
        Some((_, first)) if !has_own(&rest.requests) => {
            first.requests.entries.append(&mut rest.requests.entries);
            first.limits.entries.append(&mut rest.limits.entries);
        }
        _ => {
            let (name, span) = (
                format!("others-on-{}", node.name),
                output.span(totals.line, totals.line.text),
            );
            pods.push((
                Meta {
                    kind: "Pod".to_owned(),
                    name,
                    live: true,
                    span,
                    ..Meta::default()
                },
                rest,
            ));
        }
    }
}
