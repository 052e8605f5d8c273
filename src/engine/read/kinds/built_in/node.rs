//! A Node, and podfit's own short form for a pool of them.

use std::rc::Rc;

use crate::engine::model::{self, Agent, Body, Effect, KubeVersion, Pool, Taint};
use crate::engine::read::fields::Decoder;
use crate::engine::read::fields::scheduling::{EFFECTS, one_of};
use crate::engine::read::syntax::Node;

#[rustfmt::skip]
const POOL_FIELDS: &[&str] = &[
    "instanceType", "cpu", "memory", "gpus", "disk", "provider", "maxPods", "count", "zones", "labels", "taints",
    "agents", "spot", "price", "spotPrice",
];

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let (spec, status) = (d.unchecked_spec(object), object.get("status"));
    Body::Node(Rc::new(model::Node {
        capacity: d.resource_list(status.get("capacity")),
        allocatable: d.resource_list(status.get("allocatable")),
        taints: d
            .list(spec.get("taints"), "[]v1.Taint")
            .filter_map(|item| taint(d, item))
            .collect(),
        unschedulable: d.bool(spec.get("unschedulable")) == Some(true),
        condition_taint: condition_taint(status),
        kubelet_version: status
            .at(&["nodeInfo", "kubeletVersion"])
            .text()
            .and_then(KubeVersion::parse),
    }))
}

fn condition_taint(status: Node) -> Option<&'static str> {
    let mut conditions = status.get("conditions").items();
    let ready = conditions.find(|condition| condition.get("type").text() == Some("Ready"))?;
    match ready.get("status").text()? {
        "False" | "false" => Some(model::NOT_READY),
        "Unknown" => Some(model::UNREACHABLE),
        _ => None,
    }
}

/// Its values stay text, like those of the page's form, so that both are checked in one place.
pub fn read_pool<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let spec = d.spec(object, "NodePoolSpec", POOL_FIELDS);
    let mut pool = Pool {
        name: d.meta.name.clone(),
        spot: d.bool(spec.get("spot")) == Some(true),
        ..Pool::default()
    };
    for (field, key) in Pool::FIELDS {
        *pool.field_mut(field) = as_text(spec.get(key));
    }
    let agents = spec.get("agents");
    if agents.is_list() || agents.is_map() {
        pool.agents = agents_as_text(d, agents);
    }
    Body::Pool(Rc::new(pool.parse()))
}

pub fn taint<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Option<Taint> {
    d.fields(node, "v1.Taint", &["key", "value", "effect", "timeAdded"]);
    let [key, value] = ["key", "value"].map(|field| d.text(node.get(field)).unwrap_or_default());
    let effect = one_of(d, node.get("effect"), &EFFECTS);
    if effect.is_empty() {
        d.required(node, "effect");
    }
    Some(Taint {
        key,
        value,
        effect: Effect::parse(effect)?,
    })
}

/// A scalar as written, labels as `key=value`, and a list of scalars or taints with commas.
fn as_text(node: Node) -> String {
    let scalar = |node: Node| match node.text() {
        Some(text) if !node.is_null() => text.to_owned(),
        _ => String::new(),
    };
    let item = |item: Node| {
        if !item.is_map() {
            return scalar(item);
        }
        let [key, value, effect] = ["key", "value", "effect"].map(|field| scalar(item.get(field)));
        format!("{key}={value}:{effect}")
    };
    let labels = node
        .entries()
        .map(|(key, value)| format!("{key}={}", scalar(value)));
    let parts: Vec<String> = labels.chain(node.items().map(item)).collect();
    if parts.is_empty() {
        scalar(node)
    } else {
        parts.join(",")
    }
}

/// Each item is `name=cpu/memory`, or a mapping with these three keys.
fn agents_as_text<'a>(d: &mut Decoder<'a>, list: Node<'a>) -> String {
    let mut agents = Vec::new();
    for item in d.list(list, "[]Agent") {
        if !item.is_map() {
            agents.push(as_text(item));
            continue;
        }
        d.fields(item, "Agent", &["name", "cpu", "memory"]);
        let name = as_text(item.get("name"));
        let [cpu, memory] = ["cpu", "memory"].map(|key| item.get(key).text().unwrap_or("0"));
        agents.push(format!("{name}={cpu}/{memory}"));
    }
    if agents.is_empty() {
        Agent::NONE.to_owned()
    } else {
        agents.join(",")
    }
}
