//! Random namespaces for the property tests, in block YAML, flow YAML or JSON.

use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Map, Value, json};

const CPU: &[&str] = &["0", "10m", "50m", "100m", "250m", "0.5", "1", "2"];
const MEMORY: &[&str] = &["32Mi", "64Mi", "128Mi", "200Mi", "512Mi", "1Gi", "1536Mi"];
const CPU_SLIPS: &[&str] = &["100M", "500", "0,5", "1 core"];
const MEMORY_SLIPS: &[&str] = &["512m", "1GB", "256", "512M", "1G", "1.1Gi", "256 MiB"];

fn object(fields: impl IntoIterator<Item = (&'static str, Option<Value>)>) -> Value {
    Value::Object(
        fields
            .into_iter()
            .filter_map(|(key, value)| Some((key.to_owned(), value?)))
            .collect(),
    )
}

fn amounts(cpu: &'static [&str], memory: &'static [&str]) -> impl Strategy<Value = Value> + use<> {
    (weighted(0.7, select(cpu)), weighted(0.7, select(memory))).prop_map(|(cpu, memory)| {
        object([
            ("cpu", cpu.map(Value::from)),
            ("memory", memory.map(Value::from)),
        ])
    })
}

fn resources(with_slips: bool) -> impl Strategy<Value = Value> {
    let side = move |cpu, memory| prop_oneof![8 => amounts(cpu, memory), 3 * u32::from(with_slips) => amounts(CPU_SLIPS, MEMORY_SLIPS), u32::from(with_slips) => amounts(CPU, MEMORY)];
    (
        weighted(0.8, side(&CPU[..5], &MEMORY[..4])),
        weighted(0.7, side(&CPU[4..], &MEMORY[3..])),
    )
        .prop_map(|(requests, limits)| object([("requests", requests), ("limits", limits)]))
}

fn pod(with_slips: bool) -> impl Strategy<Value = Value> {
    let containers = |sizes| {
        prop::collection::vec(
            (weighted(0.85, resources(with_slips)), any::<bool>()),
            sizes,
        )
    };
    let level = weighted(0.15, amounts(&["250m", "1", "4"], &["256Mi", "1Gi", "4Gi"]));
    (
        containers(1..3),
        containers(0..2),
        level,
        select(&[0, 5, 30, 300][..]),
    )
        .prop_map(|(regular, init, level, grace)| {
            let named = |prefix: &str, containers: Vec<(Option<Value>, bool)>| {
                let container = |(at, (resources, stays)): (usize, (Option<Value>, bool))| {
                    let restart = (stays && prefix == "init").then(|| json!("Always"));
                    object([
                        ("name", Some(json!(format!("{prefix}-{at}")))),
                        ("image", Some(json!("app"))),
                        ("restartPolicy", restart),
                        ("resources", resources),
                    ])
                };
                Some(containers.into_iter().enumerate().map(container).collect())
            };
            let level = level.map(|limits| json!({"limits": limits}));
            object([
                ("containers", named("app", regular)),
                ("initContainers", named("init", init)),
                ("resources", level),
                ("terminationGracePeriodSeconds", Some(json!(grace))),
            ])
        })
}

fn workload(name: &'static str, with_slips: bool) -> impl Strategy<Value = Vec<Value>> {
    let kind = select(
        &[
            "Deployment",
            "Deployment",
            "Deployment",
            "StatefulSet",
            "DaemonSet",
            "Job",
        ][..],
    );
    let bounds = weighted(
        0.4,
        select(vec![
            json!([1, 0]),
            json!([0, 1]),
            json!(["50%", "50%"]),
            json!(["100%", 0]),
        ]),
    );
    (kind, pod(with_slips), 0..14, bounds, weighted(0.3, 1..20)).prop_map(move |(kind, pod, replicas, bounds, headroom)| {
        let mut spec = json!({"selector": {"matchLabels": {"app": name}}, "template": {"metadata": {"labels": {"app": name}}, "spec": pod}});
        match kind {
            "Job" => spec["template"]["spec"]["restartPolicy"] = json!("Never"),
            "DaemonSet" => {}
            _ => spec["replicas"] = json!(replicas),
        }
        if let Some(bounds) = bounds.filter(|_| kind == "Deployment") {
            spec["strategy"] = json!({"rollingUpdate": {"maxSurge": bounds[0], "maxUnavailable": bounds[1]}});
        }
        if kind == "StatefulSet" {
            spec["volumeClaimTemplates"] = json!([{"metadata": {"name": "data"}, "spec": {"resources": {"requests": {"storage": "3Gi"}}}}]);
        }
        let api_version = if kind == "Job" { "batch/v1" } else { "apps/v1" };
        let autoscaler = headroom.filter(|_| spec.get("replicas").is_some()).map(|headroom: i32| {
            let metric = json!({"type": "Resource", "resource": {"name": "cpu", "target": {"type": "AverageValue", "averageValue": "1"}}});
            let spec = json!({"scaleTargetRef": {"apiVersion": "apps/v1", "kind": kind, "name": name}, "maxReplicas": replicas + headroom, "metrics": [metric]});
            manifest("autoscaling/v2", "HorizontalPodAutoscaler", name, spec)
        });
        [manifest(api_version, kind, name, spec)].into_iter().chain(autoscaler).collect()
    })
}

fn manifest(api_version: &str, kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec})
}

pub fn workloads(with_slips: bool) -> impl Strategy<Value = Vec<Value>> {
    (
        workload("api", with_slips),
        weighted(0.6, workload("worker", with_slips)),
    )
        .prop_map(|(api, worker)| [api, worker.unwrap_or_default()].concat())
}

pub fn limit_range() -> impl Strategy<Value = Option<Value>> {
    let items = vec![
        json!({"type": "Container", "default": {"memory": "256Mi"}}),
        json!({"type": "Container", "defaultRequest": {"cpu": "50m"}, "default": {"cpu": "200m", "memory": "1Gi"}}),
        json!({"type": "Container", "min": {"cpu": "50m"}, "max": {"memory": "1Gi"}}),
        json!({"type": "Container", "maxLimitRequestRatio": {"memory": "4"}, "default": {"memory": "512Mi"}}),
        json!({"type": "Pod", "max": {"memory": "2Gi"}}),
    ];
    weighted(
        0.4,
        select(items)
            .prop_map(|item| manifest("v1", "LimitRange", "bounds", json!({"limits": [item]}))),
    )
}

pub fn quota() -> impl Strategy<Value = Option<Value>> {
    let keys = vec![
        ("pods", ["4", "12", "40"]),
        ("requests.cpu", ["500m", "2", "8"]),
        ("memory", ["1Gi", "3Gi", "16Gi"]),
        ("limits.cpu", ["2", "8", "32"]),
        ("limits.memory", ["2Gi", "8Gi", "32Gi"]),
        ("count/replicasets.apps", ["1", "2", "9"]),
    ];
    let hard = (subsequence(keys, 1..4), 0..3_usize).prop_map(|(keys, size)| {
        keys.into_iter()
            .map(|(key, sizes)| (key.to_owned(), json!(sizes[size])))
            .collect::<Map<_, _>>()
    });
    weighted(
        0.6,
        hard.prop_map(|hard| manifest("v1", "ResourceQuota", "budget", json!({"hard": hard}))),
    )
}

#[derive(Clone, Copy, Debug)]
pub enum Style {
    Block,
    CommentedWindows,
    Flow,
    Json,
}

pub fn style() -> impl Strategy<Value = Style> {
    select(
        &[
            Style::Block,
            Style::CommentedWindows,
            Style::Flow,
            Style::Json,
        ][..],
    )
}

pub fn write(objects: &[Value], style: Style) -> String {
    let document = |object: &Value| match style {
        Style::Block => serde_yaml::to_string(object).unwrap(),
        Style::CommentedWindows => serde_yaml::to_string(object)
            .unwrap()
            .replace('\n', " # kept, é\r\n"),
        Style::Flow => format!(
            "# flow\n{}\n",
            object
                .to_string()
                .replace("\":", "\": ")
                .replace("\"cpu\":", "cpu:")
                .replace("\"resources\"", "resources")
        ),
        Style::Json => format!("{object:#}\n"),
    };
    objects
        .iter()
        .map(document)
        .collect::<Vec<_>>()
        .join(if matches!(style, Style::Json) {
            ""
        } else {
            "---\n"
        })
}
