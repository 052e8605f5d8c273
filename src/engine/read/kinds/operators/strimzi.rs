//! What a KafkaNodePool takes from its Kafka: its labels, its init container, and the sizes and
//! template that it lacks.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use crate::engine::model::{
    Body, Count, Coverage, Inventory, Meta, NotCounted, Object, PodTemplate, Role, Side, Workload,
};
use crate::engine::read::kinds::defined::pods::PART_MARK;
use crate::engine::read::kinds::defined::template::fill;

const GROUP: &str = "kafka.strimzi.io";

/// The container by which the definition says that a pool has a `template.pod`.
const OWN_TEMPLATE: &str = "own-template";

/// A Kafka's namespace and name.
type Cluster = (Option<String>, String);

pub fn complete_node_pools(inventory: &mut Inventory) {
    let objects = inventory.objects.iter();
    let pooled: HashSet<Cluster> = objects
        .filter_map(|own| cluster_of_pool(&own.meta))
        .collect();
    let mut templates: HashMap<Cluster, PodTemplate> = HashMap::default();
    let mut without_pools = BTreeMap::new();
    for object in &mut inventory.objects {
        let Some(brokers) = brokers_of_kafka(object) else {
            continue;
        };
        let meta = &object.meta;
        let name = meta.name.split(PART_MARK).next().unwrap_or_default();
        let cluster = (meta.namespace.clone(), name.to_owned());
        if pooled.contains(&cluster) {
            templates.insert(cluster, brokers.template.clone());
        } else if matches!(brokers.count, Count::Replicas(Some(count)) if count.value == 0) {
            without_pools.insert(meta.span, cluster.1);
        } else {
            continue;
        }
        if !object.has_unread_values() {
            Rc::make_mut(object).body = Body::Counted;
        }
    }
    for document in &mut inventory.documents {
        if let Some(name) = without_pools.remove(&document.span) {
            let kind = "Kafka".to_owned();
            document.coverage = Coverage::NotCounted(NotCounted::UnknownKind { kind, name });
        }
    }
    for object in &mut inventory.objects {
        let Some(cluster) = cluster_of_pool(&object.meta) else {
            continue;
        };
        if let Body::Workload(pool) = &mut Rc::make_mut(object).body {
            let pool = &mut Rc::make_mut(pool).template;
            let name = &cluster.1;
            let labels = [
                ("strimzi.io/name", format!("{name}-kafka")),
                ("app.kubernetes.io/instance", name.clone()),
            ];
            for (key, value) in labels {
                pool.labels.0.retain(|own| own.0 != key);
                pool.labels.0.push((key.to_owned(), value));
            }
            let has_template = pool.containers.pop_if(|own| own.name == OWN_TEMPLATE);
            if let Some(kafka) = templates.get(&cluster) {
                inherit(pool, kafka.clone(), has_template.is_some());
            }
        }
    }
}

/// A pool's `resources` and its `template.pod` each replace the Kafka's as a whole.
fn inherit(pool: &mut PodTemplate, mut kafka: PodTemplate, has_template: bool) {
    let is_broker = pool.labels.get("strimzi.io/broker-role") == Some("true");
    for mut lent in std::mem::take(&mut kafka.containers).into_iter().rev() {
        let Some(own) = pool.containers.last_mut() else {
            break;
        };
        if lent.role == Role::Regular && own.resources.block.is_none() {
            own.resources = lent.resources;
        } else if lent.role == Role::Init && is_broker {
            lent.resources = own.resources.clone();
            for side in Side::BOTH {
                // A slip is reported and mended once, where it is written.
                let entries = &mut lent.resources.side_mut(side).entries;
                entries.retain(|entry| entry.value.is_ok());
                entries.iter_mut().for_each(|entry| entry.editable = false);
            }
            lent.resources.block = None;
            pool.containers.insert(0, lent);
        }
    }
    if !has_template {
        fill(pool, kafka);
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
