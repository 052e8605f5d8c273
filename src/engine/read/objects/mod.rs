//! Kubernetes' own kinds, a file for each, and the lists that hold them.

mod autoscaler;
pub mod claim;
mod counted;
mod cron_job;
mod daemon_set;
pub mod deployment;
pub mod job;
pub mod limit_range;
pub mod metadata;
mod node;
mod pod;
mod priority_class;
mod quota;
mod replica_set;
mod runtime_class;
mod service;
mod stateful_set;
mod storage_class;

use super::{Decoder, Node, forms, operators, usage};
use crate::engine::model::{Body, Cause, Inventory, Problem, ProblemKind};

type ReadKind = for<'a> fn(&mut Decoder<'a>, Node<'a>) -> Body;

/// Each kind that podfit reads, with the versions that are served.
const KINDS: &[(&str, &[&str], ReadKind)] = &[
    ("Pod", &["v1"], pod::read),
    ("Deployment", &["apps/v1"], deployment::read),
    ("StatefulSet", &["apps/v1"], stateful_set::read),
    ("DaemonSet", &["apps/v1"], daemon_set::read),
    ("ReplicaSet", &["apps/v1"], replica_set::read),
    ("ReplicationController", &["v1"], replica_set::read),
    ("Job", &["batch/v1"], job::read),
    ("CronJob", &["batch/v1"], cron_job::read),
    ("HorizontalPodAutoscaler", &["autoscaling/v2", "autoscaling/v1"], autoscaler::read),
    ("LimitRange", &["v1"], limit_range::read),
    ("ResourceQuota", &["v1"], quota::read),
    ("PersistentVolumeClaim", &["v1"], claim::read),
    ("Service", &["v1"], service::read),
    ("RuntimeClass", &["node.k8s.io/v1"], runtime_class::read),
    ("PriorityClass", &["scheduling.k8s.io/v1"], priority_class::read),
    ("StorageClass", &["storage.k8s.io/v1"], storage_class::read),
    ("Node", &["v1"], node::read),
    ("NodePool", &["podfit/v1"], node::read_pool),
    ("Namespace", &["v1"], |_, _| Body::Namespace),
];

/// The `apiVersion` and `kind` that a typed list, such as a `PodList`, gives to items that state none.
#[derive(PartialEq)]
pub struct ItemType {
    api_version: String,
    kind: String,
}

impl ItemType {
    pub fn of(list: Node) -> Option<ItemType> {
        let kind = list.get("kind").str()?.strip_suffix("List").filter(|kind| !kind.is_empty())?;
        Some(ItemType { api_version: list.get("apiVersion").str()?.to_owned(), kind: kind.to_owned() })
    }
}

/// Reads an object, or a list of them. False if it is neither.
pub fn read(node: Node, implied: Option<&ItemType>, found: &mut Inventory) -> bool {
    let (kind, items) = (node.get("kind").str(), node.get("items"));
    let holds_objects = || items.items().next().is_some() && items.items().all(|item| item.get("kind").exists());
    if kind.is_some_and(|kind| kind.ends_with("List")) && items.exists() || holds_objects() {
        let implied = ItemType::of(node);
        for item in items.items().chain(Some(items).filter(|items| !items.is_list() && !items.is_null())) {
            if !read(item, implied.as_ref(), found) {
                found.problems.push(Problem { span: item.first_span(), kind: ProblemKind::NoObject });
            }
        }
        return true;
    }
    let implied = implied.filter(|_| node.is_map());
    let Some(kind) = kind.or(implied.map(|implied| implied.kind.as_str())) else { return false };
    let api_version = node.get("apiVersion").str().or(implied.map(|implied| implied.api_version.as_str()));
    read_object(node, api_version.unwrap_or_default(), kind, found)
}

fn read_object(node: Node, api_version: &str, kind: &str, found: &mut Inventory) -> bool {
    if usage::read_metrics(kind, node, found) {
        return true;
    }
    let group = group_of(api_version);
    // A group without a dot is one of Kubernetes' own, so the kind is the built-in one even if the version is wrong.
    let is_meant = |name: &str, versions: &[&str]| {
        name.eq_ignore_ascii_case(kind) && (!group.contains('.') || versions.iter().any(|own| group_of(own) == group))
    };
    if let Some((name, versions, read_kind)) = KINDS.iter().find(|(name, versions, _)| is_meant(name, versions)) {
        let mut d = metadata::open(node, versions.first().map_or(group, |version| group_of(version)), name);
        if *name != kind || !versions.contains(&api_version) {
            refuse_type(&mut d, node, api_version, kind, versions);
        }
        metadata::check_name(&mut d, node);
        let body = read_kind(&mut d, node);
        found.objects.push(d.finish(body));
        if *name == "Deployment" {
            let conditions = node.at(&["status", "conditions"]).items();
            let failures = conditions.filter(|condition| condition.get("type").text() == Some("ReplicaFailure"));
            failures.for_each(|failure| forms::read_message(failure.get("message"), found));
        }
    } else if api_version.is_empty() {
        return false;
    } else if !counted::is_built_in(group, kind) {
        operators::read(metadata::open(node, group, kind), node, found);
    } else if counted::is_namespaced(kind) {
        if kind == "Event" {
            forms::read_message(node.get(if group.is_empty() { "message" } else { "note" }), found);
        }
        found.objects.push(metadata::open(node, group, kind).finish(Body::Counted));
    }
    true
}

fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

fn refuse_type<'a>(d: &mut Decoder<'a>, object: Node<'a>, api_version: &str, kind: &str, served: &[&str]) {
    let (version_span, kind_span) = (object.get("apiVersion").span(), object.get("kind").span());
    if api_version.is_empty() {
        d.note(kind_span, "error validating data: apiVersion not set".to_owned(), Cause::Invalid);
    } else {
        let span = if served.contains(&api_version) { kind_span } else { version_span };
        d.note(
            span.or(d.meta.span),
            format!("no matches for kind \"{kind}\" in version \"{api_version}\""),
            Cause::Invalid,
        );
    }
}

/// Checks an object's own keys, and those of its `spec`, which it returns.
fn spec<'a>(d: &mut Decoder<'a>, object: Node<'a>, go_type: &str, known: &'static [&'static str]) -> Node<'a> {
    let spec = own_spec(d, object);
    d.fields(spec, go_type, known)
}

fn own_spec<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Node<'a> {
    d.fields(object, "", &["apiVersion", "kind", "metadata", "spec", "status"]).get("spec")
}
