//! Times a plan for 50 workloads over all EKS types, against one analysis of them on the nodes that
//! it chose: `cargo bench --bench plan`. It fails if the plan takes more than 50 times as long.

use std::time::{Duration, Instant};

use podfit::{Report, Settings, Source, analyze_once};
use serde_json::json;

const WORKLOADS: u64 = 50;
const MOST_TIMES: f64 = 50.0;
const RUNS: usize = 5;

fn main() {
    let workloads: String = (0..WORKLOADS).map(deployment).collect();
    for survive in ["none", "node", "zone"] {
        let (planning, report) =
            time(&|| analyze_once(&[Source::new("apps", &workloads)], &plan_settings(survive)));
        let best = &json!(report)["plan"]["options"][0];
        let on_nodes = format!(
            "{workloads}---\n{}",
            best["pool"].as_str().unwrap_or_default()
        );
        let (analysing, report) =
            time(&|| analyze_once(&[Source::new("apps", &on_nodes)], &Settings::default()));
        assert_eq!(json!(report)["cluster"]["pools"][0]["nodes"], best["count"]);

        let times = planning.div_duration_f64(analysing);
        println!(
            "survive {survive}: {} × {} planned in {planning:.2?}, analysed in {analysing:.2?} ({times:.1} times)",
            best["count"], best["instanceType"]
        );
        assert!(times <= MOST_TIMES);
    }
}

/// With Arm and burstable types, so that all are searched.
fn plan_settings(survive: &str) -> Settings {
    let mut settings = json!(Settings::default());
    let plan = &mut settings["plan"];
    (plan["provider"], plan["survive"]) = (json!("eks"), json!(survive));
    (plan["arm"], plan["burstable"]) = (json!(true), json!(true));
    serde_json::from_value(settings).unwrap()
}

/// The best of a few runs.
fn time(run: &dyn Fn() -> Report) -> (Duration, Report) {
    let timed = |_| {
        let start = Instant::now();
        let report = run();
        (start.elapsed(), report)
    };
    (0..RUNS)
        .map(timed)
        .min_by_key(|(elapsed, _)| *elapsed)
        .unwrap()
}

/// Sizes and counts vary. One in five keeps its pods on different nodes.
fn deployment(index: u64) -> String {
    let (replicas, cpu, memory) = (
        1 + index % 6,
        50 + index * 137 % 950,
        128 + index * 401 % 3000,
    );
    let affinity = match index % 5 {
        0 => format!(
            "affinity: {{podAntiAffinity: {{requiredDuringSchedulingIgnoredDuringExecution: \
             [{{topologyKey: kubernetes.io/hostname, labelSelector: {{matchLabels: {{app: app-{index}}}}}}}]}}}}"
        ),
        _ => String::new(),
    };
    format!(
        "---
apiVersion: apps/v1
kind: Deployment
metadata: {{name: app-{index}}}
spec:
  replicas: {replicas}
  selector: {{matchLabels: {{app: app-{index}}}}}
  template:
    metadata: {{labels: {{app: app-{index}}}}}
    spec:
      {affinity}
      containers:
        - name: app
          image: app:1
          resources: {{requests: {{cpu: {cpu}m, memory: {memory}Mi}}, limits: {{memory: {memory}Mi}}}}
"
    )
}
