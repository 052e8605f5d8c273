//! Finds what looks like a workload in a tree whose schema is unknown: a chart's values, or an
//! operator's kind.

use std::rc::Rc;

use super::decoder::Decoder;
use super::pod;
use crate::engine::model::{
    Body, Container, Count, FieldError, Guess, Meta, Object, PodTemplate, Requirements, Role, Side,
    Span, Update, Workload,
};
use crate::engine::read::syntax::Node;

#[rustfmt::skip]
const COUNT_KEYS: [&str; 7] = [
    "replicaCount", "replicas", "instances", "numberOfInstances", "members", "count", "size",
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
#[rustfmt::skip]
const UNNAMED_KEYS: [&str; 6] = [
    "spec", "template", "podTemplate", "podSpec", "values", "valuesObject",
];

/// No pods are looked for beneath these.
const SKIPPED_KEYS: [&str; 4] = ["resources", "status", "metadata", "global"];

/// Keys whose value names one of the chart's own sizes.
#[rustfmt::skip]
const PRESET_KEYS: [&str; 8] = [
    "resourcesPreset", "resourcePreset", "resourcesProfile", "resourceProfile", "resourcesSize",
    "resourceSize", "resourceClass", "resourceTier",
];

/// These do so only if their value is one of [`PRESET_NAMES`].
const VAGUE_PRESET_KEYS: [&str; 6] = ["preset", "size", "sizing", "profile", "flavor", "tier"];

#[rustfmt::skip]
const PRESET_NAMES: [&str; 15] = [
    "nano", "micro", "tiny", "xsmall", "small", "medium", "large", "xlarge", "2xlarge", "huge", "xs",
    "s", "m", "l", "xl",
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
    pub size: Size<'a>,
    resources: Node<'a>,
    count: Option<Node<'a>>,
}

/// What a part says about the size of its pods.
#[derive(Clone, Copy)]
pub enum Size<'a> {
    /// It has requests or limits, or lists its containers.
    Written,
    /// Its `resources` are empty, so its pods have no requests and no limits.
    Empty,
    /// This value stands for a size that only the chart knows, as `resourcesPreset: large` does.
    Named(Node<'a>),
    /// It has a count and no `resources`, so the chart's default holds.
    Unwritten,
}

/// What the mappings around a node hand down to it.
#[derive(Clone)]
struct Context<'a> {
    path: String,
    is_enabled: bool,
    count: Option<Node<'a>>,
}

/// The parts whose sizes are written.
pub fn find(root: Node<'_>) -> Vec<Part<'_>> {
    let mut parts = find_in_values(root);
    parts.retain(|part| matches!(part.size, Size::Written));
    parts
}

/// Also those whose size is empty, or left to the chart.
pub fn find_in_values(root: Node<'_>) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let context = Context {
        path: String::new(),
        is_enabled: true,
        count: None,
    };
    search(root, context, &mut parts);
    parts
}

/// Whether a mapping under this key is searched, and named after the key.
pub fn names_part(key: &str) -> bool {
    !UNNAMED_KEYS.contains(&key) && !SKIPPED_KEYS.contains(&key)
}

fn search<'a>(node: Node<'a>, mut context: Context<'a>, parts: &mut Vec<Part<'a>>) {
    for (index, item) in node.items().enumerate() {
        if item.is_map() {
            let name = item
                .get("name")
                .text()
                .map_or_else(|| index.to_string(), str::to_owned);
            search(item, context.under(&name), parts);
        }
    }
    if !node.is_map() {
        return;
    }
    let resources = node.get("resources");
    let mut own_count = count_in(node);
    if resources.exists() {
        own_count = own_count.or(count_in(node.get("deployment")));
    }
    context.count = own_count.or(context.count);
    context.is_enabled &= node.get("enabled").bool() != Some(false);

    let size = size_of(node);
    if let Some(size) = size {
        parts.push(context.part(node, resources, size));
    }
    let hands_count_down = matches!(size, None | Some(Size::Unwritten)) && !resources.exists();
    if !hands_count_down {
        context.count = None;
    }
    let first_inner = parts.len();
    for (key, value) in node.entries() {
        let lists_containers = value.is_list() && (key.ends_with("ontainers") || key == "sidecars");
        let is_own_containers = lists_containers && size.is_some();
        if key.ends_with("Resources") && sizes_container(value) {
            parts.push(context.under(key).part(value, value, Size::Written));
        } else if !SKIPPED_KEYS.contains(&key) && !is_own_containers {
            search(value, context.under(key), parts);
        }
    }
    // A count with no size of its own belongs to the parts beneath it that took it.
    let took_count = |inner: &Part| inner.count.map(Node::span) == own_count.map(Node::span);
    if matches!(size, Some(Size::Unwritten)) && parts[first_inner..].iter().any(took_count) {
        parts.remove(first_inner - 1);
    }
}

/// None if the mapping describes no pods.
fn size_of(node: Node<'_>) -> Option<Size<'_>> {
    let resources = node.get("resources");
    let is_container = |item: Node| item.get("name").exists() || item.get("image").exists();
    if sizes_container(resources) || node.get("containers").items().any(is_container) {
        return Some(Size::Written);
    }
    let has_count = node.get("replicaCount").exists()
        || (node.get("replicas").exists() && (resources.exists() || node.get("image").exists()));
    if let Some(preset) = preset_in(node, has_count) {
        return Some(if preset.str() == Some("none") {
            Size::Empty
        } else {
            Size::Named(preset)
        });
    }
    let is_scheduled = ["nodeSelector", "tolerations", "affinity"]
        .iter()
        .any(|key| node.get(key).exists());
    let is_pod = has_count || (resources.exists() && is_scheduled);
    if !is_pod || sizes_volume(resources) {
        return None;
    }
    Some(if resources.exists() {
        Size::Empty
    } else {
        Size::Unwritten
    })
}

fn preset_in(node: Node<'_>, has_count: bool) -> Option<Node<'_>> {
    let is_word = |value: &Node| value.str().is_some_and(|text| !text.is_empty());
    let is_preset_name = |value: &Node| {
        value
            .str()
            .is_some_and(|text| PRESET_NAMES.contains(&text.to_ascii_lowercase().as_str()))
    };
    if let Some(preset) = PRESET_KEYS.iter().map(|key| node.get(key)).find(is_word) {
        return Some(preset);
    }
    let resources = node.get("resources");
    let runs_pods = has_count || node.get("image").exists();
    if runs_pods && is_word(&resources) {
        return Some(resources);
    }
    let in_resources = VAGUE_PRESET_KEYS
        .iter()
        .map(|key| resources.get(key))
        .find(is_word);
    if in_resources.is_some() || !(runs_pods || resources.is_map()) {
        return in_resources;
    }
    VAGUE_PRESET_KEYS
        .iter()
        .map(|key| node.get(key))
        .find(is_preset_name)
}

fn count_in(node: Node<'_>) -> Option<Node<'_>> {
    let is_number = |value: &Node| value.text().is_some_and(|text| text.parse::<i32>().is_ok());
    COUNT_KEYS.iter().map(|key| node.get(key)).find(is_number)
}

impl<'a> Context<'a> {
    fn under(&self, key: &str) -> Context<'a> {
        let mut inner = self.clone();
        if !UNNAMED_KEYS.contains(&key) && inner.path.len() + key.len() < MAX_PATH_LENGTH {
            if !inner.path.is_empty() {
                inner.path.push('.');
            }
            inner.path.push_str(key);
        }
        inner
    }

    fn part(&self, holder: Node<'a>, resources: Node<'a>, size: Size<'a>) -> Part<'a> {
        let Context {
            path,
            is_enabled,
            count,
        } = self.clone();
        Part {
            path,
            holder,
            is_enabled,
            size,
            resources,
            count,
        }
    }
}

impl<'a> Part<'a> {
    pub fn span(&self) -> Span {
        let key = self.holder.key().span().or(self.resources.key().span());
        key.or(self.holder.first_span())
    }

    pub fn has_count(&self) -> bool {
        self.count.is_some()
    }

    /// It has a key that only charts use.
    pub fn has_chart_key(&self) -> bool {
        let has = |key: &&str| self.holder.get(key).exists();
        has(&"replicaCount") || PRESET_KEYS.iter().any(has)
    }

    /// It has a request or a limit in Kubernetes' words. Rate limits and the like have neither.
    pub fn has_amounts(&self) -> bool {
        let containers = self.holder.get("containers").items();
        let blocks = containers
            .map(|item| item.get("resources"))
            .chain([self.resources]);
        let mut lists = blocks.flat_map(|block| Side::BOTH.map(|side| block.get(side.key())));
        lists.any(|list| list.entries().any(|(key, _)| is_resource_name(key)))
    }

    pub fn object(&self, meta: Meta, guess: Guess) -> Rc<Object> {
        let mut decoder = Decoder::new(self.holder, meta);
        // Charts and operators borrow a pod's own keys, such as `nodeSelector`, but have no schema
        // to hold them to.
        let mut template = pod::spec(&mut decoder, self.holder, "spec");
        template.resources = None;
        template.priority_class = None;
        let selector = self.holder.get("nodeSelector");
        template
            .scheduling
            .node_selector
            .0
            .retain(|(key, _)| !selector.get(key).is_null());
        let replicas = self.count.and_then(|count| decoder.int32(count));
        decoder.field_errors.clear();
        decoder.meta.features.clear();

        self.add_containers(&mut decoder, &mut template);
        decoder.field_errors.retain(FieldError::hides_resources);
        let (count, update) = match self.holder.get("kind").str() {
            Some("DaemonSet") => (Count::PerNode, Update::InPlace),
            Some("StatefulSet") => (Count::Replicas(replicas), Update::InPlace),
            _ => (Count::Replicas(replicas), Update::Unknown),
        };
        let workload = Workload {
            count,
            update,
            template,
            guess: Some(guess),
            ..Workload::default()
        };
        decoder.finish(Body::Workload(Rc::new(workload)))
    }

    fn add_containers(&self, decoder: &mut Decoder<'a>, template: &mut PodTemplate) {
        let lists_containers = template
            .containers
            .iter()
            .any(|own| own.role == Role::Regular);
        if sizes_container(self.resources) || !lists_containers {
            let main = Container {
                name: self.path.rsplit('.').next().unwrap_or_default().to_owned(),
                resources: self.requirements(decoder),
                span: self.span(),
                ..Container::default()
            };
            template.containers.insert(0, main);
        }
        for (key, role) in EXTRA_CONTAINERS {
            for item in self.holder.get(key).items().filter(|item| item.is_map()) {
                template
                    .containers
                    .push(pod::container(decoder, item, role));
            }
        }
        name_and_order(&mut template.containers);
    }

    /// In values a null removes an amount, where in a manifest it is 0.
    fn requirements(&self, decoder: &mut Decoder<'a>) -> Requirements {
        let mut requirements = pod::requirements(decoder, self.resources);
        for side in Side::BOTH {
            let written = self.resources.get(side.key()).entries();
            let nulls: foldhash::HashSet<&str> = written
                .filter(|(_, amount)| amount.is_null())
                .map(|(name, _)| name)
                .collect();
            requirements
                .side_mut(side)
                .entries
                .retain(|entry| !nulls.contains(&*entry.name));
        }
        requirements
    }
}

/// Puts init containers and sidecars first, as the model has them, and names the unnamed.
pub fn name_and_order(containers: &mut [Container]) {
    containers.sort_by_cached_key(|container| container.role == Role::Regular);
    for container in containers {
        if container.name.is_empty() {
            container.name = "main".to_owned();
        }
    }
}

/// It has requests or limits, and they are not a volume's.
pub fn sizes_container(resources: Node) -> bool {
    let has_entries = |side: &Side| resources.get(side.key()).entries().len() > 0;
    Side::BOTH.iter().any(has_entries) && !sizes_volume(resources)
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
