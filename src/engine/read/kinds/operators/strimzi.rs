//! A KafkaNodePool without `resources` has those of its Kafka.

use std::rc::Rc;

use foldhash::HashMap;

use crate::engine::model::{Body, Count, Inventory, Object, Requirements};
use crate::engine::read::kinds::defined::pods::PART_MARK;

const GROUP: &str = "kafka.strimzi.io";

pub fn size_node_pools(inventory: &mut Inventory) {
    let mut sizes: HashMap<(Option<String>, String), Requirements> = HashMap::default();
    for object in &mut inventory.objects {
        if let Some(resources) = sizes_for_pools(object) {
            let meta = &object.meta;
            let name = meta.name.split(PART_MARK).next().unwrap_or_default();
            sizes.insert((meta.namespace.clone(), name.to_owned()), resources);
            if !object.has_unread_values() {
                Rc::make_mut(object).body = Body::Counted;
            }
        }
    }
    if sizes.is_empty() {
        return;
    }
    for object in &mut inventory.objects {
        let meta = &object.meta;
        if meta.group != GROUP || meta.kind != "KafkaNodePool" {
            continue;
        }
        let cluster = meta.labels.get("strimzi.io/cluster").unwrap_or_default();
        if let Some(inherited) = sizes.get(&(meta.namespace.clone(), cluster.to_owned()))
            && let Body::Workload(pool) = &mut Rc::make_mut(object).body
        {
            for container in &mut Rc::make_mut(pool).template.containers {
                if container.name == "kafka" && container.resources.block.is_none() {
                    container.resources = inherited.clone();
                }
            }
        }
    }
}

/// The brokers' sizes in a Kafka that leaves their number to its pools.
fn sizes_for_pools(object: &Object) -> Option<Requirements> {
    if object.meta.group != GROUP || object.meta.kind != "Kafka" {
        return None;
    }
    let workload = object.workload()?;
    let broker = workload
        .template
        .containers
        .iter()
        .find(|own| own.name == "kafka")?;
    match workload.count {
        Count::Replicas(Some(count)) if count.value == 0 => Some(broker.resources.clone()),
        _ => None,
    }
}
