//! The sizes that Spark gives its driver and executors.

use super::building::{jvm_mebibytes, set_amount};
use crate::engine::model::{Claim, Count, ResourceList, Side, Workload, WrittenQuantity};
use crate::engine::quantity::Quantity;
use crate::engine::read::fields::Decoder;
use crate::engine::read::syntax::Node;

const DEFAULT_HEAP_MEBIBYTES: i64 = 1024;
const MIN_OVERHEAD_MEBIBYTES: i64 = 384;

/// `role` is `driver` or `executor`.
pub fn adjust<'a>(d: &mut Decoder<'a>, object: Node<'a>, role: &str, workload: &mut Workload) {
    let spec = match object.at(&["spec", "template"]) {
        scheduled if scheduled.is_map() => {
            let policy = object.at(&["spec", "concurrencyPolicy"]).text();
            workload.runs_may_overlap = !matches!(policy, Some("Forbid" | "Replace"));
            scheduled
        }
        _ => object.get("spec"),
    };
    let (own, conf) = (spec.get(role), spec.get("sparkConf"));
    let field_or = |field: Node<'a>, property: &str| {
        if field.is_null() {
            conf.get(&property.replace("ROLE", role))
        } else {
            field
        }
    };
    let is_python = spec.get("type").text() == Some("Python");
    let is_jvm = !is_python && spec.get("type").text() != Some("R");

    let heap_node = field_or(own.get("memory"), "spark.ROLE.memory");
    let heap = jvm_mebibytes(d, heap_node).unwrap_or(DEFAULT_HEAP_MEBIBYTES);
    let factors = [
        conf.get(&format!("spark.{role}.memoryOverheadFactor")),
        field_or(
            spec.get("memoryOverheadFactor"),
            "spark.kubernetes.memoryOverheadFactor",
        ),
    ];
    let factor = factors
        .into_iter()
        .find_map(|node| node.text()?.parse::<f64>().ok());
    let factor = factor.unwrap_or(if is_jvm { 0.1 } else { 0.4 });
    let least_overhead = conf.get(&format!("spark.{role}.minMemoryOverhead"));
    let least_overhead = jvm_mebibytes(d, least_overhead).unwrap_or(MIN_OVERHEAD_MEBIBYTES);
    let overhead = jvm_mebibytes(
        d,
        field_or(own.get("memoryOverhead"), "spark.ROLE.memoryOverhead"),
    )
    .unwrap_or(i64::from((factor * heap as f64) as i32).max(least_overhead));
    let mut total = heap + overhead;
    if role == "executor" {
        if is_python {
            total += jvm_mebibytes(d, conf.get("spark.executor.pyspark.memory")).unwrap_or(0);
        }
        if conf.get("spark.memory.offHeap.enabled").text() == Some("true") {
            total += jvm_mebibytes(d, conf.get("spark.memory.offHeap.size")).unwrap_or(0);
        }
        allocate_dynamically(spec, workload);
    }
    let limit = jvm_mebibytes(d, own.get("memoryLimit")).unwrap_or(total);
    let claims = on_demand_claims(d, conf, role);
    workload.template.ephemeral_claims.extend(claims);

    let name = main_container(own, role, workload);
    let mut set = |side: Side, amount: WrittenQuantity| set_amount(workload, &name, side, amount);
    let memory = |size: i64| {
        WrittenQuantity::derived(
            "memory",
            Quantity::from_mebibytes(size.into()),
            heap_node.span(),
        )
    };
    set(Side::Requests, memory(total));
    set(Side::Limits, memory(limit));
    let request = field_or(
        own.get("coreRequest"),
        "spark.kubernetes.ROLE.request.cores",
    );
    let cores = field_or(own.get("cores"), "spark.ROLE.cores");
    let one = WrittenQuantity::derived("cpu", Quantity::from_units(1), d.meta.span);
    let cpu = d.quantity("cpu", if request.is_null() { cores } else { request });
    set(Side::Requests, cpu.unwrap_or(one));
    if let Some(limit) = d.quantity(
        "cpu",
        field_or(own.get("coreLimit"), "spark.kubernetes.ROLE.limit.cores"),
    ) {
        set(Side::Limits, limit);
    }
    if let Some(resource) = own.at(&["gpu", "name"]).text()
        && let Some(gpus) = d.quantity(resource, own.at(&["gpu", "quantity"]))
    {
        set(Side::Limits, gpus);
    }
}

/// Its name. Of a template with no container of the usual name, Spark takes the first.
fn main_container(own: Node, role: &str, workload: &mut Workload) -> String {
    let usual = format!("spark-kubernetes-{role}");
    let written = own.at(&["template", "spec", "containers"]);
    let mut names = written.items().filter_map(|own| own.get("name").text());
    match names.next() {
        Some(first) if first != usual && names.all(|name| name != usual) => {
            workload.template.containers.retain(|own| own.name != usual);
            first.to_owned()
        }
        _ => usual,
    }
}

/// A volume whose `claimName` is `OnDemand` gives each pod a claim of its own.
fn on_demand_claims<'a>(d: &mut Decoder<'a>, conf: Node<'a>, role: &str) -> Vec<Claim> {
    let prefix = format!("spark.kubernetes.{role}.volumes.persistentVolumeClaim.");
    let mut claims = Vec::new();
    for (key, _) in conf.entries() {
        let volume = key.strip_prefix(&prefix);
        let Some(name) = volume.and_then(|rest| rest.strip_suffix(".options.claimName")) else {
            continue;
        };
        let option = |option: &str| conf.get(&format!("{prefix}{name}.options.{option}"));
        if option("claimName").text() == Some("OnDemand")
            && let Some(size) = d.quantity("storage", option("sizeLimit"))
        {
            claims.push(Claim {
                name: name.to_owned(),
                class: d.text(option("storageClass")),
                span: size.span,
                requests: ResourceList {
                    entries: vec![size],
                    block: None,
                },
                ..Claim::default()
            });
        }
    }
    claims
}

/// It starts with the largest of three counts.
fn allocate_dynamically(spec: Node, workload: &mut Workload) {
    let (own, conf) = (spec.get("dynamicAllocation"), spec.get("sparkConf"));
    let setting = |key: &str| {
        let property = conf.get(&format!("spark.dynamicAllocation.{key}"));
        own.get(key).text().or(property.text())
    };
    if setting("enabled") != Some("true") {
        return;
    }
    let instances = spec
        .at(&["executor", "instances"])
        .text()
        .or(conf.get("spark.executor.instances").text());
    let counts = [
        instances,
        setting("initialExecutors"),
        setting("minExecutors"),
    ];
    let largest = counts
        .into_iter()
        .filter_map(|text| text?.parse::<i32>().ok())
        .max();
    if let Count::Replicas(Some(count)) = &mut workload.count {
        count.value = largest.unwrap_or(0).into();
    }
}
