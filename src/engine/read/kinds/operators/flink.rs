//! The sizes of Flink's managers, and how many task managers a job needs.

use super::building::{jvm_mebibytes, set_amount};
use crate::engine::model::{Container, Count, Guess, Role, Side, Span, Workload, WrittenQuantity};
use crate::engine::quantity::Quantity;
use crate::engine::read::fields::{Decoder, parts, pod};
use crate::engine::read::kinds::defined::containers::merge;
use crate::engine::read::syntax::Node;

const MAIN_CONTAINER: &str = "flink-main-container";
const MERGE_BY_NAME: &str = "kubernetes.operator.pod-template.merge-arrays-by-name";

/// `role` is `jobmanager` or `taskmanager`.
pub fn adjust<'a>(d: &mut Decoder<'a>, object: Node<'a>, role: &str, workload: &mut Workload) {
    let spec = object.get("spec");
    let is_task_manager = role == "taskmanager";
    let own = spec.get(if is_task_manager {
        "taskManager"
    } else {
        "jobManager"
    });
    let setting = |key: &str| find_setting(spec.get("flinkConfiguration"), key);
    let pods = [spec, own].map(|holder| holder.at(&["podTemplate", "spec"]));
    if pods.iter().all(|pod| pod.is_map()) && setting(MERGE_BY_NAME).text() != Some("true") {
        workload.template.containers = merge_by_position(object, pods);
    }
    let positive = |node: Node| node.text()?.parse::<u32>().ok().filter(|count| *count > 0);
    let slots = positive(setting("taskmanager.numberOfTaskSlots")).unwrap_or(1);
    if is_task_manager && let Count::Replicas(Some(count)) = &mut workload.count {
        let has_job = spec.get("job").is_map();
        let is_standalone = spec.get("mode").text() == Some("standalone");
        if has_job && own.get("replicas").is_null() {
            let parallelism = positive(spec.at(&["job", "parallelism"]))
                .or(positive(setting("parallelism.default")));
            count.value = parallelism.unwrap_or(1).div_ceil(slots).into();
        }
        // A native session cluster starts task managers as jobs arrive, whatever `replicas` says.
        let waits_for_jobs = !has_job && !is_standalone;
        if waits_for_jobs {
            count.value = 0;
        }
        if waits_for_jobs || setting("job.autoscaler.enabled").text() == Some("true") {
            workload.guess = Some(Guess::OnDemand);
        }
    }
    // `resources` may also name other resources, such as GPUs.
    for side in Side::BOTH {
        let list = own.at(&["resources", side.key()]);
        for (name, _) in list.entries() {
            if !["cpu", "memory"].contains(&name)
                && let Some(amount) = d.quantity(name, list.get(name))
            {
                set_amount(workload, MAIN_CONTAINER, side, amount);
            }
        }
    }

    let cpu_setting = match setting(&format!("kubernetes.{role}.cpu.amount")) {
        newer if newer.exists() => newer,
        _ => spec.at(&["flinkConfiguration", &format!("kubernetes.{role}.cpu")]),
    };
    let cores = Quantity::from_units(if is_task_manager { slots.into() } else { 1 });
    let resources = [
        ("cpu", "cpu", cpu_setting),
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
            let limit = if name == "memory" {
                // Flink cuts it off at a whole mebibyte.
                let mebibytes = (request.units() >> 20) as f64 * factor;
                Quantity::from_mebibytes((mebibytes as i32).into())
            } else {
                request.scaled((factor * 1000.0).round() as u64, 1000)
            };
            WrittenQuantity::derived(name, limit, written.span())
        });
        if let Some(limit) = amount(d, name, limit).or(scaled) {
            set_amount(workload, MAIN_CONTAINER, Side::Limits, limit);
        }
        set_amount(workload, MAIN_CONTAINER, Side::Requests, request);
    }
}

/// Any of a key's dots may be written as a nested mapping.
fn find_setting<'a>(conf: Node<'a>, key: &str) -> Node<'a> {
    let whole = conf.get(key);
    if whole.exists() || !conf.is_map() {
        return whole;
    }
    key.match_indices('.')
        .map(|(dot, _)| find_setting(conf.get(&key[..dot]), &key[dot + 1..]))
        .find(|node| node.exists())
        .unwrap_or(whole)
}

/// Lays each of a manager's containers over the common one in the same place, whatever their names.
fn merge_by_position<'a>(object: Node<'a>, pods: [Node<'a>; 2]) -> Vec<Container> {
    // Their slips were noted when the templates were first read.
    let mut lenient = Decoder::new(object, Default::default());
    let mut all = Vec::new();
    for (key, role) in [
        ("initContainers", Role::Init),
        ("containers", Role::Regular),
    ] {
        let [common, mut own] = pods.map(|pod| pod.get(key).items());
        for node in common {
            let mut merged = pod::container(&mut lenient, node, role);
            if let Some(node) = own.next() {
                let mut patch = pod::container(&mut lenient, node, merged.role);
                merged.resources.block = patch.resources.block.or(merged.resources.block);
                merge(&mut merged.resources, patch.resources);
                patch.resources = merged.resources;
                if patch.name.is_empty() {
                    patch.name = merged.name;
                }
                merged = patch;
            }
            all.push(merged);
        }
        all.extend(own.map(|node| pod::container(&mut lenient, node, role)));
    }
    // Flink takes the last container of this name, or makes one.
    let is_main = |own: &Container| own.name == MAIN_CONTAINER;
    let main = all.iter().rfind(|own| is_main(own)).cloned();
    all.retain(|own| !is_main(own));
    let made = || Container {
        name: MAIN_CONTAINER.to_owned(),
        injected: true,
        span: Span::NOWHERE,
        ..Container::default()
    };
    all.insert(0, main.unwrap_or_else(made));
    parts::name_and_order(&mut all);
    all
}

/// Memory is in Flink's notation even under `resources`, so `2048m` is 2Gi.
fn amount<'a>(d: &mut Decoder<'a>, name: &str, node: Node<'a>) -> Option<WrittenQuantity> {
    if node.is_null() {
        return None;
    }
    if name != "memory" {
        return d.quantity(name, node);
    }
    let mebibytes = match bytes_as_kubernetes_reads(node.text().unwrap_or_default()) {
        Some(bytes) => bytes >> 20,
        None => jvm_mebibytes(d, node)?.into(),
    };
    let size = Quantity::from_mebibytes(mebibytes);
    Some(WrittenQuantity::derived(name, size, node.span()))
}

/// A bare number is of bytes. Flink's notation has no fractions, so the operator takes `1.5g` for
/// Kubernetes' `1.5G`.
fn bytes_as_kubernetes_reads(text: &str) -> Option<i128> {
    if !text.contains('.') && text.contains(char::is_alphabetic) {
        return None;
    }
    let text = text.replace(' ', "").to_ascii_uppercase().replace('I', "i");
    let size: Quantity = text.trim_end_matches('B').parse().ok()?;
    Some(size.units())
}
