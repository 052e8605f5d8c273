//! Strimzi's racks, and what a KafkaNodePool takes from its Kafka.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::building::set_label;
use crate::engine::model::{
    Body, Count, Inventory, Meta, NodeTerm, Object, Operator, Requirement, Requirements, Role,
    Workload,
};
use crate::engine::read::fields::Decoder;
use crate::engine::read::kinds::defined::containers::copy;
use crate::engine::read::kinds::defined::pods::{PART_MARK, in_part};
use crate::engine::read::kinds::defined::template::fill;
use crate::engine::read::syntax::Node;

const GROUP: &str = "kafka.strimzi.io";
const BROKER_ROLE: &str = "strimzi.io/broker-role";

/// A Kafka's namespace and name.
type Cluster = (Option<String>, String);

/// `set` is empty for Connect, MirrorMaker and the bridge.
pub fn adjust<'a>(d: &mut Decoder<'a>, object: Node<'a>, set: &str, workload: &mut Workload) {
    let spec = match set {
        "" => object.get("spec"),
        "kafka" => object.at(&["spec", "kafka"]),
        _ => return,
    };
    workload.rack_key = d.text(spec.at(&["rack", "topologyKey"]));
    // In `v1`, only pools have `resources`.
    if set == "kafka" && object.get("apiVersion").text() == Some("kafka.strimzi.io/v1") {
        for container in &mut workload.template.containers {
            container.resources = Requirements::default();
        }
    }
}

pub fn node_pool<'a>(_: &mut Decoder<'a>, object: Node<'a>, _: &str, workload: &mut Workload) {
    let spec = object.get("spec");
    workload.inherits_template = spec.at(&["template", "pod"]).is_null();
    for (key, role) in [
        (BROKER_ROLE, "broker"),
        ("strimzi.io/controller-role", "controller"),
    ] {
        let has_role = spec
            .get("roles")
            .items()
            .any(|own| own.text() == Some(role));
        set_label(
            &mut workload.template.labels,
            key,
            Some(if has_role { "true" } else { "false" }),
        );
    }
}

pub fn finish(inventory: &mut Inventory) {
    let kafkas = take_pooled_brokers(inventory);
    for object in &mut inventory.objects {
        if object.meta.group != GROUP {
            continue;
        }
        let cluster = cluster_of_pool(&object.meta);
        let Body::Workload(workload) = &mut Rc::make_mut(object).body else {
            continue;
        };
        let workload = Rc::make_mut(workload);
        if let Some(cluster) = cluster {
            let (labels, name) = (&mut workload.template.labels, &cluster.1);
            set_label(labels, "strimzi.io/name", Some(&format!("{name}-kafka")));
            set_label(labels, "app.kubernetes.io/instance", Some(name));
            if let Some(kafka) = kafkas.get(&cluster) {
                inherit(workload, kafka);
            }
        }
        require_rack(workload);
    }
}

/// Pools replace a Kafka's own brokers. A Kafka with neither is counted in part.
fn take_pooled_brokers(inventory: &mut Inventory) -> HashMap<Cluster, Workload> {
    let objects = inventory.objects.iter();
    let pooled: HashSet<Cluster> = objects
        .filter_map(|own| cluster_of_pool(&own.meta))
        .collect();
    let mut kafkas = HashMap::default();
    // They are in the order of the objects.
    let mut documents = inventory.documents.iter_mut();
    for object in &mut inventory.objects {
        let Some(brokers) = brokers_of_kafka(object) else {
            continue;
        };
        let mut meta = object.meta.clone();
        meta.name
            .truncate(meta.name.find(PART_MARK).unwrap_or(usize::MAX));
        let cluster = (meta.namespace.clone(), meta.name.clone());
        if pooled.contains(&cluster) {
            kafkas.insert(cluster, brokers.clone());
        } else if !matches!(brokers.count, Count::Replicas(Some(count)) if count.value == 0) {
            continue;
        } else if let Some(document) = documents.find(|own| own.span == meta.span) {
            document.coverage = in_part(&meta);
        }
        if !object.has_unread_values() {
            Rc::make_mut(object).body = Body::Counted;
        }
    }
    kafkas
}

/// A pool's `resources` and its `template.pod` each replace the Kafka's as a whole. Only brokers
/// have a rack and an init container.
fn inherit(pool: &mut Workload, kafka: &Workload) {
    let (template, mut lent) = (&mut pool.template, kafka.template.clone());
    let is_broker = template.labels.get(BROKER_ROLE) == Some("true");
    for mut container in std::mem::take(&mut lent.containers).into_iter().rev() {
        let Some(own) = template.containers.last_mut() else {
            break;
        };
        if container.role == Role::Regular && own.resources.block.is_none() {
            own.resources = container.resources;
        } else if container.role == Role::Init && is_broker {
            container.resources = copy(&own.resources);
            template.containers.insert(0, container);
        }
    }
    if pool.inherits_template {
        fill(template, lent);
    }
    pool.rack_key = kafka.rack_key.clone().filter(|_| is_broker);
}

fn require_rack(workload: &mut Workload) {
    let Some(key) = &workload.rack_key else {
        return;
    };
    let terms = &mut workload.template.scheduling.node_terms;
    for term in terms.get_or_insert_with(|| vec![NodeTerm::default()]) {
        term.labels.0.push(Requirement {
            key: key.clone(),
            operator: Operator::Exists,
            values: Vec::new(),
        });
    }
}

fn cluster_of_pool(meta: &Meta) -> Option<Cluster> {
    (meta.group == GROUP && meta.kind == "KafkaNodePool").then(|| {
        let name = meta.labels.get("strimzi.io/cluster").unwrap_or_default();
        (meta.namespace.clone(), name.to_owned())
    })
}

fn brokers_of_kafka(object: &Object) -> Option<&Workload> {
    let is_kafka = object.meta.group == GROUP && object.meta.kind == "Kafka";
    let workload = object.workload().filter(|_| is_kafka)?;
    let mut containers = workload.template.containers.iter();
    containers
        .any(|own| own.name == "kafka")
        .then_some(workload)
}
