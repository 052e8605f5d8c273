//! The sizes of Flink's managers, and how many task managers a job needs.

use super::building::{jvm_mebibytes, set_amount};
use crate::engine::model::{Count, Guess, Side, Workload, WrittenQuantity};
use crate::engine::quantity::Quantity;
use crate::engine::read::fields::Decoder;
use crate::engine::read::syntax::Node;

const MAIN_CONTAINER: &str = "flink-main-container";

/// `role` is `jobmanager` or `taskmanager`.
pub fn adjust<'a>(d: &mut Decoder<'a>, object: Node<'a>, role: &str, workload: &mut Workload) {
    let spec = object.get("spec");
    let is_task_manager = role == "taskmanager";
    let own = spec.get(if is_task_manager {
        "taskManager"
    } else {
        "jobManager"
    });
    // A key is written with dots, or as nested mappings.
    let setting = |key: &str| {
        let conf = spec.get("flinkConfiguration");
        if conf.get(key).exists() {
            conf.get(key)
        } else {
            key.split('.').fold(conf, Node::get)
        }
    };
    let positive = |node: Node| node.text()?.parse::<u32>().ok().filter(|count| *count > 0);
    let slots = positive(setting("taskmanager.numberOfTaskSlots")).unwrap_or(1);
    if is_task_manager
        && own.get("replicas").is_null()
        && let Count::Replicas(Some(count)) = &mut workload.count
    {
        let parallelism =
            positive(spec.at(&["job", "parallelism"])).or(positive(setting("parallelism.default")));
        count.value = parallelism.unwrap_or(1).div_ceil(slots).into();
        if !spec.get("job").is_map() {
            count.value = 0;
            workload.guess = Some(Guess::OnDemand);
        }
    }

    let cores = Quantity::from_units(if is_task_manager { slots.into() } else { 1 });
    let resources = [
        (
            "cpu",
            "cpu",
            setting(&format!("kubernetes.{role}.cpu.amount")),
        ),
        (
            "memory",
            "memory",
            setting(&format!("{role}.memory.process.size")),
        ),
        (
            "ephemeral-storage",
            "ephemeralStorage",
            own.at(&["resource", "ephemeralStorage"]),
        ),
    ];
    for (name, older_field, fallback) in resources {
        let limit = own.at(&["resources", "limits", name]);
        let places = [
            own.at(&["resources", "requests", name]),
            limit,
            own.at(&["resource", older_field]),
        ];
        let written = places
            .into_iter()
            .find(|node| !node.is_null())
            .unwrap_or(fallback);
        let request = match amount(d, name, written) {
            Some(request) => request,
            None if name == "cpu" => WrittenQuantity::derived(name, cores, d.meta.span),
            None => continue,
        };
        let factor = setting(&format!("kubernetes.{role}.{name}.limit-factor"));
        let factor = factor
            .text()
            .and_then(|text| text.parse::<f64>().ok())
            .unwrap_or(1.0);
        let scaled = request.value.ok().map(|request| {
            let limit = request.scaled((factor * 1000.0).round() as u64, 1000);
            WrittenQuantity::derived(name, limit, written.span())
        });
        if let Some(limit) = amount(d, name, limit).or(scaled) {
            set_amount(workload, MAIN_CONTAINER, Side::Limits, limit);
        }
        set_amount(workload, MAIN_CONTAINER, Side::Requests, request);
    }
}

/// Memory is in Flink's notation even under `resources`, so `2048m` is 2Gi.
fn amount<'a>(d: &mut Decoder<'a>, name: &str, node: Node<'a>) -> Option<WrittenQuantity> {
    if node.is_null() {
        return None;
    }
    if name != "memory" {
        return d.quantity(name, node);
    }
    let size = Quantity::from_mebibytes(jvm_mebibytes(d, node)?.into());
    Some(WrittenQuantity::derived(name, size, node.span()))
}
