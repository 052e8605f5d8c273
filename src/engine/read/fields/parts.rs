//! Finds what looks like a workload in a tree whose schema is unknown: a chart's values, or an operator's kind.

use std::rc::Rc;

use super::pod;
use crate::engine::model::{
    Body, Container, Count, FieldError, Guess, Meta, Object, Role, Span, Update, Workload,
};
use crate::engine::read::fields::Decoder;
use crate::engine::read::syntax::Node;

const COUNTS: [&str; 7] = [
    "replicaCount",
    "replicas",
    "instances",
    "numberOfInstances",
    "members",
    "count",
    "size",
];

/// The lists under which charts take further containers.
const EXTRA_CONTAINERS: [(&str, Role); 5] = [
    ("sidecars", Role::Regular),
    ("sidecarContainers", Role::Regular),
    ("extraContainers", Role::Regular),
    ("additionalContainers", Role::Regular),
    ("extraInitContainers", Role::Init),
];

/// Keys that are on the way to a pod, and say nothing about which one it is.
const SCAFFOLDING: [&str; 6] = [
    "spec",
    "template",
    "podTemplate",
    "podSpec",
    "values",
    "valuesObject",
];

/// A longer path is cut, so that names stay in step with the input's size.
const MAX_PATH_LENGTH: usize = 120;

/// A mapping that seems to describe a set of pods.
pub struct Part<'a> {
    /// The keys that lead to it, with dots between them.
    pub path: String,
    pub holder: Node<'a>,
    /// Neither it nor anything around it has `enabled: false`.
    pub is_enabled: bool,
    resources: Node<'a>,
    count: Option<Node<'a>>,
}

pub fn find(root: Node<'_>) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let holder = root.get("");
    search(
        root,
        &Part {
            path: String::new(),
            holder,
            is_enabled: true,
            resources: holder,
            count: None,
        },
        &mut parts,
    );
    parts
}

/// `outer` holds what the mappings around `node` hand down.
fn search<'a>(node: Node<'a>, outer: &Part<'a>, parts: &mut Vec<Part<'a>>) {
    for (index, item) in node.items().enumerate().filter(|(_, item)| item.is_map()) {
        let name = item
            .get("name")
            .text()
            .map_or_else(|| index.to_string(), str::to_owned);
        search(item, &outer.under(&name), parts);
    }
    if !node.is_map() {
        return;
    }
    let resources = node.get("resources");
    let own_count =
        count(node).or_else(|| count(node.get("deployment")).filter(|_| resources.exists()));
    let is_enabled = outer.is_enabled && node.get("enabled").bool() != Some(false);
    let mut here = Part {
        path: outer.path.clone(),
        holder: node,
        is_enabled,
        resources,
        count: own_count.or(outer.count),
    };
    let has_containers = node
        .get("containers")
        .items()
        .any(|item| item.get("name").exists() || item.get("image").exists());
    let is_unsized =
        node.get("replicaCount").exists() && (resources.exists() || node.get("image").exists());
    let is_part = sizes_container(resources) || has_containers || is_unsized;
    if is_part {
        parts.push(Part {
            path: here.path.clone(),
            ..here
        });
    }
    if is_part || resources.exists() {
        here.count = None;
    }
    for (key, value) in node.entries() {
        let lists_containers = key.ends_with("ontainers") || key == "sidecars";
        if key.ends_with("Resources") && sizes_container(value) {
            parts.push(Part {
                holder: value,
                resources: value,
                ..here.under(key)
            });
        } else if !(["resources", "status", "metadata", "global"].contains(&key)
            || is_part && lists_containers && value.is_list())
        {
            search(value, &here.under(key), parts);
        }
    }
}

fn count(node: Node<'_>) -> Option<Node<'_>> {
    COUNTS
        .iter()
        .map(|key| node.get(key))
        .find(|count| count.text().is_some_and(|text| text.parse::<i32>().is_ok()))
}

impl<'a> Part<'a> {
    fn under(&self, key: &str) -> Part<'a> {
        let mut path = self.path.clone();
        if !SCAFFOLDING.contains(&key) && path.len() + key.len() < MAX_PATH_LENGTH {
            path.extend([if path.is_empty() { "" } else { "." }, key]);
        }
        Part { path, ..*self }
    }

    pub fn span(&self) -> Span {
        self.holder
            .key()
            .span()
            .or(self.resources.key().span())
            .or(self.holder.first_span())
    }

    pub fn object(&self, meta: Meta, guess: Guess) -> Rc<Object> {
        let mut d = Decoder::new(self.holder, meta);
        // Charts and operators borrow a pod's own keys, such as `nodeSelector`, but have no schema to hold them to.
        let mut template = pod::spec(&mut d, self.holder, "spec");
        template.resources = None;
        template.priority_class = None;
        let replicas = self.count.and_then(|count| d.int32(count));
        d.field_errors.clear();
        if sizes_container(self.resources)
            || !template
                .containers
                .iter()
                .any(|own| own.role == Role::Regular)
        {
            let name = self.path.rsplit('.').next().unwrap_or_default().to_owned();
            let resources = pod::requirements(&mut d, self.resources);
            template.containers.insert(
                0,
                Container {
                    name,
                    resources,
                    span: self.span(),
                    ..Container::default()
                },
            );
        }
        for (key, role) in EXTRA_CONTAINERS {
            let items = self.holder.get(key).items().filter(|item| item.is_map());
            template
                .containers
                .extend(items.map(|item| pod::container(&mut d, item, role)));
        }
        name_and_order(&mut template.containers);
        d.field_errors.retain(FieldError::hides_resources);
        let (count, update) = match self.holder.get("kind").str() {
            Some("DaemonSet") => (Count::PerNode, Update::InPlace),
            Some("StatefulSet") => (Count::Replicas(replicas), Update::InPlace),
            _ => (Count::Replicas(replicas), Update::Unknown),
        };
        d.finish(Body::Workload(Rc::new(Workload {
            count,
            update,
            template,
            guess: Some(guess),
            ..Workload::default()
        })))
    }
}

/// Puts init containers and sidecars first, as the model has them, and names those that have no name.
pub fn name_and_order(containers: &mut Vec<Container>) {
    let (regular, init): (Vec<_>, Vec<_>) = containers
        .drain(..)
        .partition(|own| own.role == Role::Regular);
    containers.extend(init.into_iter().chain(regular));
    containers
        .iter_mut()
        .filter(|own| own.name.is_empty())
        .for_each(|own| own.name = "main".to_owned());
}

/// It has requests or limits, and they are not a volume's.
pub fn sizes_container(resources: Node) -> bool {
    let has_side = ["requests", "limits"]
        .iter()
        .any(|side| resources.get(side).entries().len() > 0);
    has_side && !sizes_volume(resources)
}

/// A name that is copied to many objects, cut to the 253 characters that Kubernetes allows.
pub fn bounded_name(name: &str) -> String {
    name.chars().take(253).collect()
}

pub fn is_resource_name(key: &str) -> bool {
    ["cpu", "memory", "ephemeral-storage"].contains(&key)
        || key.starts_with("hugepages-")
        || key.ends_with("/gpu")
}

pub fn sizes_volume(resources: Node) -> bool {
    let requests = resources.get("requests");
    requests.get("storage").exists() && requests.entries().len() == 1
}
