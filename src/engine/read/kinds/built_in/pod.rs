//! A Pod, as written or as a cluster returns it.

use std::rc::Rc;

use crate::engine::model::{Body, Container, PodStatus, Qos, Workload};
use crate::engine::read::fields::{Decoder, metadata, pod};
use crate::engine::read::kinds::incidents;
use crate::engine::read::syntax::Node;

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let spec = d.unchecked_spec(object);
    let mut template = pod::spec(d, spec, "spec");
    template.labels = d.meta.labels.clone();
    template.mesh = d.meta.mesh.clone();
    let status = object.get("status");
    read_actual_resources(d, status, &mut template.containers);
    let is_owned_by_node = d
        .meta
        .owner
        .as_ref()
        .is_some_and(|owner| owner.kind == "Node");
    let mut workload = Workload {
        template,
        temporary: metadata::is_hook(object),
        is_static: is_owned_by_node || is_mirror(object),
        ..Workload::default()
    };
    if d.meta.live {
        workload.status = Some(read_status(object));
    }
    Body::Workload(Rc::new(workload))
}

fn is_mirror(pod: Node) -> bool {
    let annotations = pod.at(&["metadata", "annotations"]);
    let source = annotations.get("kubernetes.io/config.source").text();
    annotations.get("kubernetes.io/config.mirror").exists()
        || source.is_some_and(|source| source != "api")
}

fn read_status(pod: Node) -> PodStatus {
    let status = pod.get("status");
    let is_infeasible = |condition: Node| {
        condition.get("type").text() == Some("PodResizePending")
            && condition.get("reason").text() == Some("Infeasible")
    };
    let class = status.get("qosClass").text();
    PodStatus {
        finished: matches!(status.get("phase").text(), Some("Succeeded" | "Failed")),
        qos: [Qos::Guaranteed, Qos::Burstable, Qos::BestEffort]
            .into_iter()
            .find(|qos| Some(qos.name()) == class),
        resize_is_infeasible: status.get("conditions").items().any(is_infeasible),
        incidents: incidents::incidents(pod),
    }
}

/// What each container has now: its status's `resources`, with requests raised to what the
/// kubelet has allocated.
fn read_actual_resources<'a>(d: &mut Decoder<'a>, status: Node<'a>, containers: &mut [Container]) {
    let statuses = status
        .get("initContainerStatuses")
        .items()
        .chain(status.get("containerStatuses").items());
    let sized = statuses.filter(|status| status.get("resources").is_map());
    let by_name: foldhash::HashMap<&str, Node> = sized
        .filter_map(|status| Some((status.get("name").text()?, status)))
        .collect();
    for container in containers {
        let Some(status) = by_name.get(container.name.as_str()) else {
            continue;
        };
        let mut actual = pod::requirements(d, status.get("resources"));
        let requests = &mut actual.requests.entries;
        for allocated in d.resource_list(status.get("allocatedResources")).entries {
            match requests
                .iter_mut()
                .find(|request| request.name == allocated.name)
            {
                Some(request) if request.value.ok() < allocated.value.ok() => *request = allocated,
                Some(_) => {}
                None => requests.push(allocated),
            }
        }
        container.actual = Some(Box::new(actual));
    }
}
