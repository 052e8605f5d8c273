//! Reads a `podfit/v1` WorkloadKind.

use std::rc::Rc;

use super::lookup::keep_in_link;
use super::values::{
    amounts, bound, choice, conditions, count, default_sizes, number, one_or_more, path, paths,
    require, role, size,
};
use crate::engine::model::{
    AntiAffinity, Body, ClaimRule, ContainerRule, Fill, Lookup, Part, PodSet, RunsAs, WorkloadKind,
};
use crate::engine::read::fields::Decoder;
use crate::engine::read::fields::scheduling::affinity;
use crate::engine::read::syntax::Node;

#[rustfmt::skip]
const SET_FIELDS: &[&str] = &[
    "name", "each", "when", "unless", "runsAs", "strategy", "suspendedWhen", "replicas", "minReplicas",
    "maxReplicas", "unbounded", "atLeast", "atMost", "plus", "times", "template", "podSpec", "podMetadata", "podLabels",
    "podAnnotations", "labels", "antiAffinity", "resources", "defaults", "containers", "storage",
    "maxSurge", "maxUnavailable", "recreatedWhen", "affinity", "incompleteWhen", "autoscaled",
    "lonePodBudget",
];

#[rustfmt::skip]
const CONTAINER_FIELDS: &[&str] = &[
    "name", "each", "when", "unless", "role", "resources", "sameAs", "defaults", "defaultsFill",
    "raiseLimitsTo", "overridesTemplate",
];

const CLAIM_FIELDS: &[&str] = &["name", "each", "when", "unless", "claim", "size", "class"];

const RUNS_AS: &[(&str, RunsAs)] = &[
    ("Deployment", RunsAs::Deployment),
    ("StatefulSet", RunsAs::StatefulSet),
    ("DaemonSet", RunsAs::DaemonSet),
    ("Job", RunsAs::Job),
    ("Pods", RunsAs::Pods),
    ("BlueGreen", RunsAs::BlueGreen),
];

const FILLS: &[(&str, Fill)] = &[
    ("amount", Fill::Amount),
    ("zero", Fill::Zero),
    ("resource", Fill::Resource),
    ("block", Fill::Block),
];

/// A user's definition. Its kind may well have an autoscaler, which must not go uncounted.
pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let mut definition = definition(d, object);
    if !definition.pods.iter().any(|set| set.is_autoscaled)
        && let Some(first) = definition.pods.first_mut()
    {
        first.is_autoscaled = true;
    }
    Body::WorkloadKind(Rc::new(definition))
}

pub fn read_built_in<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    Body::WorkloadKind(Rc::new(definition(d, object)))
}

fn definition<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> WorkloadKind {
    let known = &["group", "kind", "follows", "pods", "incompleteWhen"];
    let spec = d.spec(object, "WorkloadKindSpec", known);
    require(d, object, &["spec"]);
    require(d, spec, &["group", "kind", "pods"]);
    let sets = d.list(spec.get("pods"), "[]PodSet");
    let group = d.text(spec.get("group")).unwrap_or_default();
    if group.contains('/') {
        let detail = format!("Invalid value: \"{group}\": must be a group without a version");
        d.invalid(spec.get("group"), &detail);
    }
    WorkloadKind {
        group,
        kind: d.text(spec.get("kind")).unwrap_or_default(),
        operator: d
            .text(spec.get("follows"))
            .unwrap_or_else(|| d.meta.name.clone()),
        pods: sets.map(|set| pod_set(d, set)).collect(),
        incomplete_when: conditions(d, spec.get("incompleteWhen")),
    }
}

fn pod_set<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> PodSet {
    d.fields(node, "PodSet", SET_FIELDS);
    let shapes = ["template", "podSpec", "resources", "defaults", "containers"];
    if shapes.iter().all(|key| node.get(key).is_null()) {
        d.invalid(
            node,
            "Required value: one of template, podSpec, resources and containers",
        );
    }
    let mut containers = Vec::new();
    if node.get("resources").exists() || node.get("defaults").exists() {
        containers.push(ContainerRule {
            resources: path(d, node.get("resources")),
            defaults: default_sizes(d, node.get("defaults")),
            ..ContainerRule::default()
        });
    }
    for item in d.list(node.get("containers"), "[]ContainerRule") {
        let rule = container(d, item, &containers);
        containers.push(rule);
    }
    let storage = one_or_more(node.get("storage")).into_iter();
    let mut pod_labels = paths(d, node.get("podLabels"));
    let mut pod_annotations = paths(d, node.get("podAnnotations"));
    for metadata in paths(d, node.get("podMetadata")) {
        pod_labels.push(metadata.join("labels"));
        pod_annotations.push(metadata.join("annotations"));
    }
    PodSet {
        part: part(d, node),
        runs_as: choice(d, node.get("runsAs"), RUNS_AS),
        strategy: path(d, node.get("strategy")),
        max_surge: bound(d, node.get("maxSurge")),
        max_unavailable: bound(d, node.get("maxUnavailable")),
        recreated_when: conditions(d, node.get("recreatedWhen")),
        suspended_when: conditions(d, node.get("suspendedWhen")),
        incomplete_when: conditions(d, node.get("incompleteWhen")),
        replicas: count(d, node.get("replicas")),
        is_autoscaled: d.bool(node.get("autoscaled")) == Some(true),
        min_replicas: count(d, node.get("minReplicas")),
        max_replicas: count(d, node.get("maxReplicas")),
        is_unbounded: d.bool(node.get("unbounded")) == Some(true),
        at_least: count(d, node.get("atLeast")),
        at_most: count(d, node.get("atMost")),
        plus: number(d, node.get("plus"), |text| text.parse::<i32>().is_ok()),
        times: count(d, node.get("times")),
        templates: paths(d, node.get("template")),
        pod_specs: paths(d, node.get("podSpec")),
        pod_labels,
        pod_annotations,
        affinities: affinities(d, node.get("affinity")),
        labels: d.labels(node.get("labels")),
        anti_affinity: anti_affinity(d, node.get("antiAffinity")),
        lone_pod_budget: lone_pod_budget(d, node),
        containers,
        storage: storage.map(|item| claim(d, item)).collect(),
    }
}

fn part<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Part {
    let name = node.get("name");
    let (name, name_path) = match keep_in_link(name) {
        Some(text) if text.starts_with('.') => (String::new(), path(d, name)),
        _ => (d.text(name).unwrap_or_default(), Lookup::default()),
    };
    Part {
        name,
        name_path,
        each: path(d, node.get("each")),
        when: conditions(d, node.get("when")),
        unless: conditions(d, node.get("unless")),
    }
}

/// The path of a whole `affinity`, or a path for each of its parts.
fn affinities<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> [Lookup; 3] {
    if node.is_map() {
        d.fields(node, "Affinity", &affinity::PARTS);
        affinity::PARTS.map(|key| path(d, node.get(key)))
    } else {
        let whole = path(d, node);
        affinity::PARTS.map(|key| whole.join(key))
    }
}

fn anti_affinity<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Option<AntiAffinity> {
    if d.fields(node, "AntiAffinity", &["when", "unless", "topologyKey"])
        .is_null()
    {
        return None;
    }
    Some(AntiAffinity {
        part: part(d, node),
        topology_key: path(d, node.get("topologyKey")),
    })
}

fn lone_pod_budget<'a>(d: &mut Decoder<'a>, set: Node<'a>) -> Option<Part> {
    let node = d.fields(
        set.get("lonePodBudget"),
        "Budget",
        &["name", "when", "unless"],
    );
    if node.is_null() {
        return None;
    }
    // They are its selector.
    require(d, set, &["labels"]);
    Some(part(d, node))
}

fn container<'a>(d: &mut Decoder<'a>, node: Node<'a>, earlier: &[ContainerRule]) -> ContainerRule {
    d.fields(node, "ContainerRule", CONTAINER_FIELDS);
    if !node.get("each").exists() {
        require(d, node, &["name"]);
    }
    let same_as = d.text(node.get("sameAs"));
    if let Some(name) = &same_as
        && !earlier.iter().any(|rule| rule.part.name == *name)
    {
        d.invalid(
            node.get("sameAs"),
            &format!("Not found: \"{name}\" is no earlier container"),
        );
    }
    ContainerRule {
        part: part(d, node),
        role: role(d, node),
        resources: path(d, node.get("resources")),
        overrides_template: d.bool(node.get("overridesTemplate")) == Some(true),
        same_as,
        defaults: default_sizes(d, node.get("defaults")),
        defaults_fill: choice(d, node.get("defaultsFill"), FILLS).unwrap_or_default(),
        raise_limits_to: amounts(d, node.get("raiseLimitsTo")),
    }
}

fn claim<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> ClaimRule {
    if !node.is_map() {
        return ClaimRule {
            size: size(d, node),
            ..ClaimRule::default()
        };
    }
    d.fields(node, "ClaimRule", CLAIM_FIELDS);
    if !node.get("claim").exists() {
        require(d, node, &["size"]);
    }
    ClaimRule {
        part: part(d, node),
        spec: path(d, node.get("claim")),
        size: size(d, node.get("size")),
        class: path(d, node.get("class")),
    }
}
