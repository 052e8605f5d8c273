use serde_json::{Value, json};

use super::{Inspect, Pressure, PressureReport, RightSize};
use crate::engine::advise::rightsize::Aim;
use crate::engine::analysis::Analysis;
use crate::engine::facts::Facts;
use crate::engine::input::Input;
use crate::engine::kube::runtime::eviction::Signal;
use crate::engine::query::Query;
use crate::engine::report::{Report, Tone};
use crate::{Language, Source};

const EVICTION: &str = include_str!("../../../../static/examples/eviction.yaml");
const BEFORE: &str = include_str!("../../../../static/examples/change-before.yaml");
const AFTER: &str = include_str!("../../../../static/examples/change-after.yaml");

fn analyse(text: &str) -> Analysis {
    Analysis::of(&Input {
        sources: vec![Source::new("input", text)],
        ..Input::default()
    })
}

fn compare(before: &str, after: &str) -> Report {
    let (before, sources) = (
        Some(vec![Source::new("before", before)]),
        vec![Source::new("after", after)],
    );
    Analysis::of(&Input {
        sources,
        before,
        ..Input::default()
    })
    .report
}

fn evicted(report: &PressureReport) -> Vec<String> {
    report
        .rows
        .iter()
        .filter(|row| row[4].to_string().starts_with("Evicted"))
        .map(|row| row[0].to_string())
        .collect()
}

#[test]
fn thresholds_decide_how_many_pods_go() {
    let analysis = analyse(EVICTION);
    let under = |hard: &str, soft: &str| {
        let report = Pressure {
            hard: hard.into(),
            soft: soft.into(),
            ..Pressure::on(Signal::Memory)
        }
        .answer(&analysis.facts);
        (report.tone, evicted(&report).len())
    };
    assert_eq!(under("100Mi", ""), (Tone::Bad, 1));
    assert_eq!(under("", ""), (Tone::Good, 0));
    assert_eq!(under("", "40%"), (Tone::Warning, 2));
}

#[test]
fn each_replica_counts_with_its_own_memory() {
    let text = "\
apiVersion: podfit/v1
kind: NodePool
metadata: {name: core}
spec: {cpu: 4, memory: 4Gi}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 3
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: db, image: db, resources: {requests: {memory: 512Mi}}}]}
---
NAME CPU(cores) MEMORY(bytes)
db-0 5m 300Mi
db-1 5m 2500Mi
db-2 5m 300Mi
";
    let under = |text: &str| Pressure::on(Signal::Memory).answer(&analyse(text).facts);
    let used = |text: &str| under(text).gauge.unwrap()[0].to_string();
    assert_eq!(
        (under(text).tone, used(text)),
        (Tone::Good, "3100Mi".into())
    );
    assert_eq!(used(&text.replace("replicas: 3", "replicas: 5")), "3700Mi");
    assert_eq!(
        evicted(&under(&text.replace("2500Mi", "3900Mi"))),
        ["db-1 (Burstable)"]
    );
}

#[test]
fn the_slider_stands_in_for_measurements() {
    let analysis = analyse(EVICTION.split("$ kubectl").next().unwrap());
    let at = |assumed_percent| {
        Pressure {
            assumed_percent,
            ..Pressure::on(Signal::Memory)
        }
        .answer(&analysis.facts)
    };
    assert!(at(50).is_assumed && evicted(&at(50)).is_empty());
    assert_eq!(evicted(&at(100)), ["reports (Burstable)"]);
}

#[test]
fn what_the_system_uses_brings_eviction_nearer() {
    let analysis = analyse(&format!("{EVICTION}node-1 500m 25% 4400Mi 99%\n"));
    assert_eq!(
        Pressure::on(Signal::Memory)
            .answer(&analysis.facts)
            .gauge
            .unwrap()[1]
            .to_string(),
        "2996Mi"
    );
}

#[test]
fn the_autoscaler_divides_by_all_containers_requests() {
    let analysis = analyse(include_str!("../../../../static/examples/autoscaler.yaml"));
    let scaling = &Inspect("Deployment/default/api".into())
        .answer(&analysis.facts)
        .scaling[0];
    assert!(
        scaling
            .message
            .to_string()
            .contains("0.42 CPU per pod: 70% of the request of 0.6 CPU")
    );
    let under = |load: &str| {
        scaling.under(
            Language::English,
            analysis.report.workloads[0].replicas,
            load.parse().unwrap(),
        )
    };
    assert!(
        under("2")
            .unwrap()
            .message
            .to_string()
            .ends_with("asks for 5 replicas.")
    );
    assert!(
        under("100m")
            .unwrap()
            .message
            .to_string()
            .ends_with("asks for 3 replicas.")
    );
    assert_eq!(under("9").unwrap().tone, Tone::Warning);
}

#[test]
fn right_sizing_can_aim_at_guaranteed() {
    let text = include_str!("../../../../static/examples/right-sizing.yaml");
    let sizing = RightSize(Aim {
        margin_percent: 0,
        guaranteed: true,
    })
    .answer(&analyse(text).facts)
    .unwrap();
    let fixed = analyse(
        &sizing.containers[0]
            .fix
            .as_ref()
            .unwrap()
            .apply("input", text)
            .unwrap(),
    )
    .report;
    assert_eq!(
        (
            fixed.workloads[0].qos.name(),
            fixed.total("limits.memory").to_string()
        ),
        ("Guaranteed", "1648Mi".into())
    );
}

fn changes(report: &Report) -> Value {
    let changes = serde_json::to_value(&report.changes).unwrap();
    let brief = |own: &Value| json!([own["what"], own["subject"], own["before"], own["after"]]);
    changes.as_array().unwrap().iter().map(brief).collect()
}

#[test]
fn a_change_of_request_moves_the_autoscaler_and_the_packing() {
    let report = compare(BEFORE, AFTER);
    let expected = json!([
        ["limits.memory", "shop", "3Gi", "6Gi"],
        ["requests.cpu", "shop", "750m", "1500m"],
        ["requests.memory", "shop", "1536Mi", "2304Mi"],
        ["memoryOvercommit", "cluster", 38, 75],
        ["autoscalerThreshold", "Deployment/shop/api", "200m", "400m"],
        ["container", "Deployment/shop/api/app", "250m", "500m"],
        ["container", "Deployment/shop/api/app", "512Mi", "768Mi"],
        ["container", "Deployment/shop/api/app", "1Gi", "2Gi"],
        ["podsPerNode", "Deployment/shop/api", 16, 8],
    ]);
    assert_eq!(changes(&report), expected);
    assert_eq!(
        postcard::from_bytes::<Report>(&postcard::to_allocvec(&report).unwrap())
            .unwrap()
            .changes,
        report.changes
    );
}

#[test]
fn another_spelling_is_no_change() {
    let report = compare(
        BEFORE,
        &BEFORE.replace("250m", "0.25").replace("1Gi", "1024Mi"),
    );
    assert_eq!(changes(&report), json!([]));
    assert_eq!(
        report.review.unwrap().summary.to_string(),
        "Nothing changes in what Kubernetes counts."
    );
}

#[test]
fn classes_and_workloads_that_come_and_go_are_told() {
    let guaranteed = BEFORE.replace(
        "limits: {memory: 1Gi}",
        "limits: {cpu: 250m, memory: 512Mi}",
    );
    let class = json!(["qos", "Deployment/shop/api", "Burstable", "Guaranteed"]);
    assert!(
        changes(&compare(BEFORE, &guaranteed))
            .as_array()
            .unwrap()
            .contains(&class)
    );

    let notes = compare(
        BEFORE,
        &BEFORE
            .replace("api", "web")
            .replace("webVersion", "apiVersion"),
    )
    .review
    .unwrap()
    .notes;
    let notes: Vec<String> = notes.iter().map(|note| note.message.to_string()).collect();
    assert!(notes.ends_with(&[
        "Deployment/shop/web is added, with 3 pods.".into(),
        "Deployment/shop/api is removed, with 3 pods.".into()
    ]));
}
