//! Times the whole analysis of made-up clusters whose pods are all still to be placed: `cargo bench
//! --bench placement`.

use std::time::{Duration, Instant};

use podfit::{Settings, Source, analyze};

const PODS_A_NODE: u64 = 30;
const REPLICAS: u64 = 10;
const RUNS: usize = 3;

/// What each workload says about where it runs; `APP` stands for its name.
const CONSTRAINTS: [(&str, &str); 3] = [
    ("plain", ""),
    (
        "anti-affinity by node",
        "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: \
         [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: APP}}}]}}",
    ),
    (
        "spread by zone",
        "topologySpreadConstraints: [{topologyKey: topology.kubernetes.io/zone, maxSkew: 1, \
         whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: APP}}}]",
    ),
];

fn main() {
    for (name, constraint) in CONSTRAINTS {
        let [small, large] =
            [500, 5000].map(|nodes| time(&cluster(nodes, constraint), nodes * PODS_A_NODE));
        let ratio = large.div_duration_f64(small);
        println!(
            "{name}: 15,000 pods on 500 nodes in {small:.2?}, 150,000 on 5,000 in {large:.2?} ({ratio:.1} times)"
        );
    }
    let crowd = node(0) + &deployment(0, 2_000_000_000, "");
    println!(
        "two billion replicas against one node: {:.2?}",
        time(&crowd, 2_000_000_000)
    );
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("peak memory: {}", peak.trim());
    }
}

/// The best of a few runs.
fn time(text: &str, pods: u64) -> Duration {
    let sources = [Source::new("cluster.yaml", text)];
    let run = |_| {
        let start = Instant::now();
        let report = analyze(&sources, &Settings::default());
        let elapsed = start.elapsed();
        assert_eq!(report.total("pods").units(), pods.into());
        assert_eq!(
            report
                .findings
                .iter()
                .any(|finding| finding.rule == "unschedulable"),
            pods > 150_000
        );
        elapsed
    };
    (0..RUNS).map(run).min().unwrap_or_default()
}

fn cluster(nodes: u64, constraint: &str) -> String {
    let workloads =
        (0..nodes * PODS_A_NODE / REPLICAS).map(|index| deployment(index, REPLICAS, constraint));
    (0..nodes).map(node).chain(workloads).collect()
}

fn node(index: u64) -> String {
    let zone = index % 3;
    format!(
        "---
apiVersion: v1
kind: Node
metadata:
  name: node-{index}
  labels: {{kubernetes.io/hostname: node-{index}, topology.kubernetes.io/zone: zone-{zone}}}
status:
  allocatable: {{cpu: '16', memory: 64Gi, pods: '110'}}
"
    )
}

/// Sizes vary, and fill about three quarters of the nodes.
fn deployment(index: u64, replicas: u64, constraint: &str) -> String {
    let (namespace, cpu, memory) = (index / 50, 100 + index * 37 % 600, 256 + index * 101 % 2700);
    let constraint = constraint.replace("APP", &format!("app-{index}"));
    format!(
        "---
apiVersion: apps/v1
kind: Deployment
metadata: {{name: app-{index}, namespace: team-{namespace}}}
spec:
  replicas: {replicas}
  selector: {{matchLabels: {{app: app-{index}}}}}
  template:
    metadata: {{labels: {{app: app-{index}}}}}
    spec:
      {constraint}
      containers:
        - name: app
          image: app:1
          resources: {{requests: {{cpu: {cpu}m, memory: {memory}Mi}}, limits: {{memory: {memory}Mi}}}}
"
    )
}
