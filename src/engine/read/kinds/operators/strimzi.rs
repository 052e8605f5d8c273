//! What a KafkaNodePool takes from its Kafka: its labels, and the sizes and template that it lacks.

use std::rc::Rc;

use foldhash::HashMap;

use crate::engine::model::{Body, Count, Inventory, Object, PodTemplate};
use crate::engine::read::kinds::defined::pods::PART_MARK;
use crate::engine::read::kinds::defined::template::fill;

const GROUP: &str = "kafka.strimzi.io";

pub fn complete_node_pools(inventory: &mut Inventory) {
    let mut templates: HashMap<(Option<String>, String), PodTemplate> = HashMap::default();
    for object in &mut inventory.objects {
        if let Some(template) = template_for_pools(object) {
            let meta = &object.meta;
            let name = meta.name.split(PART_MARK).next().unwrap_or_default();
            templates.insert((meta.namespace.clone(), name.to_owned()), template);
            if !object.has_unread_values() {
                Rc::make_mut(object).body = Body::Counted;
            }
        }
    }
    for object in &mut inventory.objects {
        let meta = &object.meta;
        if meta.group != GROUP || meta.kind != "KafkaNodePool" {
            continue;
        }
        let cluster = meta.labels.get("strimzi.io/cluster").unwrap_or_default();
        let cluster = cluster.to_owned();
        let inherited = templates.get(&(meta.namespace.clone(), cluster.clone()));
        if let Body::Workload(pool) = &mut Rc::make_mut(object).body {
            let pool = &mut Rc::make_mut(pool).template;
            pool.labels.0.extend([
                ("strimzi.io/name".to_owned(), format!("{cluster}-kafka")),
                ("app.kubernetes.io/instance".to_owned(), cluster),
            ]);
            if let Some(inherited) = inherited {
                inherit(pool, inherited.clone());
            }
        }
    }
}

/// A pool's `resources` and its `template.pod` each replace the Kafka's as a whole.
fn inherit(pool: &mut PodTemplate, mut kafka: PodTemplate) {
    let brokers = std::mem::take(&mut kafka.containers);
    for (own, broker) in pool.containers.iter_mut().zip(brokers) {
        if own.resources.block.is_none() {
            own.resources = broker.resources;
        }
    }
    let own = &pool.scheduling;
    let has_pod_template = own.node_terms.is_some()
        || !own.pod_terms.is_empty()
        || !own.tolerations.is_empty()
        || !own.spread.is_empty();
    if !has_pod_template {
        fill(pool, kafka);
    }
}

/// The brokers' template in a Kafka that leaves their number to its pools.
fn template_for_pools(object: &Object) -> Option<PodTemplate> {
    if object.meta.group != GROUP || object.meta.kind != "Kafka" {
        return None;
    }
    let workload = object.workload()?;
    let mut containers = workload.template.containers.iter();
    match workload.count {
        Count::Replicas(Some(count))
            if count.value == 0 && containers.any(|own| own.name == "kafka") =>
        {
            Some(workload.template.clone())
        }
        _ => None,
    }
}
