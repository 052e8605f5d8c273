mod cloud;
mod disks;
#[cfg(not(target_arch = "wasm32"))]
mod karpenter;

use super::*;
use crate::engine::advise::nodes::Scenario;
use crate::engine::analysis::Analysis;
use crate::engine::input::Input;

use crate::engine::query::Query;

use crate::{Settings, Source};

fn analyse(parts: &[String]) -> Analysis {
    let input = Input {
        sources: vec![Source::new("test", parts.join("\n---\n"))],
        before: None,
        settings: Settings::default(),
    };
    Analysis::of(&input)
}

/// Nodes with no reservations but the 100Mi for eviction: 4 CPU and 8Gi are allocatable.
fn pool(name: &str, more: &str) -> String {
    format!(
        "{{apiVersion: podfit/v1, kind: NodePool, metadata: {{name: {name}}}, spec: {{cpu: 4, memory: 8292Mi, {more}}}}}"
    )
}

fn workload(kind: &str, name: &str, spec: &str, memory: &str, pod: &str) -> String {
    format!(
        "apiVersion: apps/v1
kind: {kind}
metadata: {{name: {name}}}
spec:
  {spec}
  selector: {{matchLabels: {{app: {name}}}}}
  template:
    metadata: {{labels: {{app: {name}}}}}
    spec:
      {pod}
      containers: [{{name: app, image: app, resources: {{requests: {{cpu: 100m, memory: {memory}}}}}}}]"
    )
}

fn deployment(name: &str, replicas: u64, memory: &str, pod: &str) -> String {
    workload(
        "Deployment",
        name,
        &format!("replicas: {replicas}"),
        memory,
        pod,
    )
}

fn pod_term(kind: &str, app: &str, more: &str) -> String {
    format!(
        "affinity: {{{kind}: {{requiredDuringSchedulingIgnoredDuringExecution: \
         [{{topologyKey: kubernetes.io/hostname, labelSelector: {{matchLabels: {{app: {app}}}}}, {more}}}]}}}}"
    )
}

const ZONE_SPREAD: &str = "topologySpreadConstraints: [{topologyKey: topology.kubernetes.io/zone, maxSkew: 1, \
                           whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: api}}}]";

fn cluster(analysis: &Analysis) -> &ClusterReport {
    analysis.report.cluster.as_ref().unwrap()
}

fn pods_by_node(analysis: &Analysis) -> Vec<u64> {
    analysis.report.nodes.iter().map(|node| node.pods).collect()
}

fn pending(analysis: &Analysis, scenario: Scenario) -> Option<u64> {
    cluster(analysis)
        .headroom
        .iter()
        .find(|headroom| headroom.scenario == scenario)
        .unwrap()
        .pending
}

fn has(analysis: &Analysis, rule: &str) -> bool {
    analysis
        .report
        .findings
        .iter()
        .any(|finding| finding.rule == rule)
}

fn ask(analysis: &Analysis, query: AboutNodes) -> Vec<String> {
    let sentences = match Some(query).answer(&analysis.facts).unwrap() {
        NodesAnswer::Remedies(remedies) => remedies.into_iter().map(|it| it.message).collect(),
        NodesAnswer::NodesNeeded(needed) => needed,
        NodesAnswer::Trial(trial) => vec![trial.message],
        NodesAnswer::Grid(grid) => grid
            .rows
            .into_iter()
            .flat_map(|row| row.cells)
            .flat_map(|cell| cell.1)
            .collect(),
        NodesAnswer::Pictures(pictures) => pictures
            .into_iter()
            .filter_map(|picture| picture.stranded)
            .collect(),
        NodesAnswer::InstanceTypes(..) | NodesAnswer::Searches(_) => Vec::new(),
    };
    sentences.iter().map(ToString::to_string).collect()
}

fn needed(analysis: &Analysis, scenario: Scenario) -> String {
    ask(analysis, AboutNodes::NodesNeeded(scenario)).concat()
}

#[test]
fn pods_go_to_the_emptier_node_from_the_first_on() {
    let analysis = analyse(&[
        pool("core", "count: 3"),
        deployment("big", 1, "4Gi", ""),
        deployment("api", 2, "1Gi", ""),
    ]);
    assert_eq!(pods_by_node(&analysis), [1, 1, 1]);
}

#[test]
fn two_billion_replicas_are_not_placed_one_by_one() {
    let few_slots = analyse(&[
        pool("core", ""),
        deployment("api", 2_000_000_000, "'0'", ""),
    ]);
    assert_eq!(pods_by_node(&few_slots), [40]);

    let node = |name: &str, pods: u64| {
        format!(
            "{{apiVersion: v1, kind: Node, metadata: {{name: {name}, labels: {{topology.kubernetes.io/zone: {name}}}}}, \
             status: {{allocatable: {{cpu: 1G, pods: {pods}}}}}}}"
        )
    };
    let nodes = [node("a", 2_000_000_000), node("b", 500_000_000)];
    let spread = analyse(
        &[
            &nodes[..],
            &[deployment("api", 2_000_000_000, "'0'", ZONE_SPREAD)],
        ]
        .concat(),
    );
    assert_eq!(pods_by_node(&spread), [500_000_001, 500_000_000]);
}

#[test]
fn a_sampled_cluster_still_finds_its_last_room() {
    let analysis = analyse(&[
        pool("core", "count: 700"),
        deployment("api", 1401, "3Gi", ""),
    ]);
    assert_eq!(pods_by_node(&analysis), [2; 700]);
    assert_eq!(pending(&analysis, Scenario::Rollout), None);
    assert_eq!(
        ask(&analysis, AboutNodes::Trial(Scenario::Rollout)),
        ["352 pods Pending: api"]
    );
}

#[test]
fn each_scenario_has_its_own_number_of_nodes() {
    let autoscaler = "{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: api}, \
                      spec: {maxReplicas: 11, \
                      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}}";
    let analysis = analyse(&[
        pool("core", "count: 4, zones: 2"),
        deployment("api", 5, "3Gi", ""),
        autoscaler.into(),
    ]);
    let scenarios = [
        Scenario::Rest,
        Scenario::Maximum,
        Scenario::Rollout,
        Scenario::NodeLoss,
        Scenario::ZoneLoss,
    ];
    assert_eq!(
        scenarios.map(|scenario| pending(&analysis, scenario).unwrap()),
        [0, 3, 0, 0, 1]
    );
    let counts = [
        "3 in core",
        "6 in core (+2)",
        "4 in core",
        "4 in core",
        "6 in core (+2)",
    ];
    assert_eq!(
        scenarios.map(|scenario| needed(&analysis, scenario)),
        counts
    );
}

#[test]
fn new_nodes_pay_for_their_daemons() {
    let agent = workload("DaemonSet", "agent", "", "3Gi", "");
    let analysis = analyse(&[pool("core", ""), agent, deployment("api", 6, "2Gi", "")]);
    assert_eq!(needed(&analysis, Scenario::Rest), "3 in core (+2)");
}

#[test]
fn no_number_of_nodes_holds_a_pod_that_is_too_large() {
    let analysis = analyse(&[pool("core", "count: 2"), deployment("api", 1, "9Gi", "")]);
    assert_eq!(
        needed(&analysis, Scenario::Rest),
        "More nodes would not help"
    );
    assert_eq!(
        ask(&analysis, AboutNodes::Remedies { workload: 0 }),
        ["Lower each pod's memory request from 9Gi to 8Gi."]
    );
}

#[test]
fn a_surge_pod_is_repelled_by_the_old_revision_unless_the_term_is_per_revision() {
    let surge_pending = |more| {
        let api = deployment("api", 2, "1Gi", &pod_term("podAntiAffinity", "api", more));
        pending(
            &analyse(&[pool("core", "count: 2"), api]),
            Scenario::Rollout,
        )
    };
    assert_eq!(
        [
            surge_pending(""),
            surge_pending("matchLabelKeys: [pod-template-hash]")
        ],
        [Some(1), Some(0)]
    );
}

#[test]
fn a_pending_workload_is_told_what_is_in_its_way_and_what_would_help() {
    let batch = pool("batch", "taints: 'workload=batch:NoSchedule'");
    let analysis = analyse(&[pool("core", ""), batch, deployment("api", 3, "3Gi", "")]);
    let message = analysis.report.workloads[0]
        .placement
        .as_ref()
        .unwrap()
        .message
        .as_deref();
    assert_eq!(
        message,
        Some("0/2 nodes are available: 1 Insufficient memory, 1 node(s) had untolerated taint(s).")
    );
    let obstacles = [
        "Needs 3Gi of memory; at most 2Gi is free",
        "Does not tolerate workload=batch:NoSchedule",
    ];
    assert_eq!(ask(&analysis, AboutNodes::Grid), obstacles);
    let remedies = [
        "Tolerate workload=batch:NoSchedule, to use batch.",
        "Lower each pod's memory request from 3Gi to 2730Mi.",
        "Add 1 node to core.",
    ];
    assert_eq!(
        ask(&analysis, AboutNodes::Remedies { workload: 0 }),
        remedies
    );
}

#[test]
fn waiting_for_a_pod_further_down_the_input_is_no_error() {
    let web = deployment("web", 1, "1Gi", &pod_term("podAffinity", "api", ""));
    assert!(has(
        &analyse(&[pool("core", ""), web.clone()]),
        "unschedulable"
    ));
    assert!(!has(
        &analyse(&[pool("core", ""), web, deployment("api", 1, "1Gi", "")]),
        "unschedulable"
    ));
}

#[test]
fn pods_that_name_a_node_stay_on_it_even_if_its_kubelet_would_refuse_them() {
    let analysis = analyse(&[
        pool("core", "count: 2"),
        deployment("api", 3, "3Gi", "nodeName: core-2"),
    ]);
    assert_eq!(pods_by_node(&analysis), [0, 3]);
    assert!(has(&analysis, "unschedulable"));
}

#[test]
fn running_pods_stay_on_their_nodes_until_one_is_lost() {
    let node = |name| {
        format!(
            "{{apiVersion: v1, kind: Node, metadata: {{name: {name}}}, status: {{allocatable: {{memory: 4Gi, pods: 9}}}}}}"
        )
    };
    let pod = |name, node, memory| {
        format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: {name}, uid: {name}}}, \
             spec: {{nodeName: {node}, containers: [{{name: app, resources: {{requests: {{memory: {memory}}}}}}}]}}}}"
        )
    };
    let roomy = analyse(&[
        node("a"),
        node("b"),
        pod("one", "b", "1Gi"),
        pod("two", "b", "1Gi"),
    ]);
    assert_eq!(
        (pods_by_node(&roomy), has(&roomy, "node-loss")),
        (vec![0, 2], false)
    );
    assert!(has(
        &analyse(&[
            node("a"),
            node("b"),
            pod("one", "a", "3Gi"),
            pod("two", "b", "3Gi")
        ]),
        "node-loss"
    ));
}

#[test]
fn spot_pools_are_lost_whole_and_their_only_tenants_are_named() {
    let spot = pool("spot", "count: 2, spot: true, labels: {tier: spot}");
    let analysis = analyse(&[
        pool("core", ""),
        spot,
        deployment("api", 2, "1Gi", ""),
        deployment("jobs", 2, "1Gi", "nodeSelector: {tier: spot}"),
    ]);
    assert_eq!(pending(&analysis, Scenario::SpotLoss), Some(2));
    assert!(
        cluster(&analysis).notes[0]
            .to_string()
            .ends_with("taken back: jobs.")
    );
}

#[test]
fn an_agent_may_select_on_the_platform_and_nothing_else() {
    let misses = |pod| {
        let windows = pool("windows", "labels: {kubernetes.io/os: windows}");
        let parts = [
            pool("core", "labels: {tier: core}"),
            pool("more", ""),
            windows,
            workload("DaemonSet", "agent", "", "64Mi", pod),
        ];
        has(&analyse(&parts), "daemonset-misses-nodes")
    };
    assert!(!misses("nodeSelector: {kubernetes.io/os: linux}"));
    assert!(misses(
        "nodeSelector: {kubernetes.io/os: linux, tier: core}"
    ));
}

#[test]
fn a_missing_toleration_or_selector_is_added_and_warns_of_pending_pods() {
    let batch = pool(
        "batch",
        "labels: {tier: batch}, taints: 'tier=batch:NoSchedule'",
    );
    let fixed = |rule: &str, workload: String| {
        let parts = [pool("core", ""), batch.clone(), workload];
        let report = analyse(&parts).report;
        let fix = report
            .findings
            .iter()
            .find(|finding| finding.rule == rule)
            .unwrap()
            .fixes
            .first()?
            .clone();
        let after = analyse(&[fix.apply("test", &parts.join("\n---\n"))?]);
        assert!(!has(&after, rule) && !has(&after, "invalid"));
        let warns = fix.title.to_string().contains("Pending");
        assert_eq!(has(&after, "unschedulable"), warns);
        Some(pods_by_node(&after))
    };
    let tolerant = "tolerations: [{key: tier, operator: Exists}]";
    assert_eq!(
        fixed(
            "daemonset-misses-nodes",
            workload("DaemonSet", "agent", "", "1Gi", "")
        ),
        Some(vec![1, 1])
    );
    assert_eq!(
        fixed(
            "unschedulable",
            deployment("jobs", 2, "1Gi", "nodeSelector: {tier: batch}")
        ),
        Some(vec![0, 2])
    );
    assert_eq!(
        fixed(
            "toleration-without-selector",
            deployment("jobs", 2, "3Gi", tolerant)
        ),
        Some(vec![0, 2])
    );
    assert_eq!(
        fixed(
            "toleration-without-selector",
            deployment("jobs", 3, "3Gi", tolerant)
        ),
        Some(vec![0, 2])
    );
}

#[test]
fn the_bill_is_shared_by_requests_with_the_rest_idle() {
    let spot = pool(
        "spot",
        "count: 2, spot: true, price: 0.2, spotPrice: 0.05, taints: 'spot:NoSchedule'",
    );
    let analysis = analyse(&[
        pool("core", "price: $0.10"),
        spot,
        deployment("api", 4, "1Gi", ""),
    ]);
    let cost = cluster(&analysis).cost.as_ref().unwrap();
    // A tenth of the CPU and half of the memory of a node that costs 73.
    let figures = [
        cost.total,
        cost.workloads[0].cost,
        cost.namespaces[0].cost,
        cost.idle.cost,
        cost.spot_saving.unwrap(),
    ];
    assert_eq!(
        figures.map(String::from),
        ["146", "21.9", "21.9", "124.1", "219"]
    );
}

#[test]
fn quotas_are_added_up_against_the_nodes() {
    let quota = |namespace, memory| {
        format!(
            "{{apiVersion: v1, kind: ResourceQuota, metadata: {{name: q, namespace: {namespace}}}, spec: {{hard: {{limits.memory: {memory}}}}}}}"
        )
    };
    let analysis = analyse(&[
        pool("core", ""),
        quota("dev", "2Gi"),
        quota("staging", "4Gi"),
        quota("prod", "6Gi"),
    ]);
    assert_eq!(
        cluster(&analysis).quotas[0].message.to_string(),
        "The quotas allow 12Gi of limits.memory, which is 150% of the nodes' 8Gi. \
         With dev and staging using all they may, 2Gi is left for prod."
    );
}

#[test]
fn cpu_is_stranded_on_a_node_whose_memory_is_taken() {
    let analysis = analyse(&[pool("core", ""), deployment("api", 2, "4Gi", "")]);
    let query = AboutNodes::Pictures {
        pool: 0,
        from: 0,
        to: 1,
    };
    assert_eq!(
        ask(&analysis, query),
        ["3.8 CPU is stranded: the node is otherwise full."]
    );
}

/// Each type with its nodes, for one pool with this `spec`.
fn compared(spec: &str, workload: String) -> Vec<(String, Option<u64>)> {
    let core = format!(
        "{{apiVersion: podfit/v1, kind: NodePool, metadata: {{name: core}}, spec: {{{spec}}}}}"
    );
    let types = sizes::compare(&analyse(&[core, workload]).facts, 0).unwrap();
    let viable = types.iter().filter(|it| it.nodes.is_some());
    assert!(viable.is_sorted_by_key(|it| it.monthly.whole()));
    types
        .into_iter()
        .map(|it| (it.instance_type, it.nodes))
        .collect()
}

#[test]
fn instance_types_are_ranked_by_cost_within_the_provider() {
    let types = compared("instanceType: t3.small", deployment("api", 6, "3Gi", ""));
    assert_eq!(types.len(), 11);
    assert_eq!(types[0], ("x8i.large".into(), Some(1)));
    assert!(types.contains(&("t3a.medium".into(), Some(6))));
    assert_eq!(types[10], ("t3.small".into(), None));
}

#[test]
fn a_comparison_of_types_keeps_the_pools_pod_limit_and_gpus() {
    let api = || deployment("api", 20, "1Mi", "");
    // Two of the seven slots are the agents'.
    let limited = compared("instanceType: m5.large, maxPods: 7", api());
    assert!(
        limited.iter().all(|(_, nodes)| *nodes == Some(4)),
        "{limited:?}"
    );
    let with_gpus = compared("instanceType: g5.xlarge", api());
    assert!(
        with_gpus.iter().all(|(name, _)| name.starts_with('g')),
        "{with_gpus:?}"
    );
}

#[test]
fn the_sum_for_one_node_type_agrees_with_placing_the_pods() {
    let analysis = analyse(&[pool("core", ""), deployment("api", 9, "1500Mi", "")]);
    let (size, requests) = (
        &cluster(&analysis).pools[0].size,
        &analysis.report.workloads[0].pod.requests,
    );
    let fit = Fit::new(crate::Language::English, size, requests, 9, 12);
    assert_eq!([fit.per_node], pods_by_node(&analysis)[..]);
    assert_eq!(
        fit.message.to_string(),
        "On this node type, 5 of these pods fit, limited by memory. You need 2 nodes for 9 replicas, and 3 during a rollout."
    );
}

#[test]
fn a_price_that_cannot_be_read_is_an_error_and_loses_no_node() {
    let analysis = analyse(&[pool("core", "count: 2, price: cheap")]);
    assert!(has(&analysis, "invalid"));
    assert_eq!(analysis.report.nodes.len(), 2);
    assert_eq!(cluster(&analysis).cost, None);
}

#[test]
fn a_pool_that_cannot_be_understood_is_an_error_and_has_no_nodes() {
    for field in [
        "count: 2000000000",
        "taints: spot",
        "zones: -1",
        "instanceType: m9.huge",
        "disk: 100",
    ] {
        let analysis = analyse(&[pool("core", field)]);
        assert!(
            has(&analysis, "invalid") && analysis.report.nodes.is_empty(),
            "{field}"
        );
    }
}

#[test]
fn a_report_with_nodes_survives_the_trip_to_the_page() {
    let report = analyse(&[pool("core", "price: 1"), deployment("api", 3, "3Gi", "")]).report;
    let back: crate::Report =
        postcard::from_bytes(&postcard::to_allocvec(&report).unwrap()).unwrap();
    assert_eq!(
        serde_json::to_value(back).unwrap(),
        serde_json::to_value(report).unwrap()
    );
}

#[test]
fn described_nodes_have_the_deprecated_labels_too() {
    let selector = "nodeSelector: {beta.kubernetes.io/os: linux, beta.kubernetes.io/arch: amd64, \
                    failure-domain.beta.kubernetes.io/zone: zone-b}";
    let analysis = analyse(&[
        pool("main", "count: 2, zones: 2"),
        deployment("api", 3, "1Gi", selector),
    ]);
    assert_eq!(pods_by_node(&analysis), [0, 3]);
}

#[test]
fn a_comparison_of_types_counts_the_pods_that_none_would_take() {
    let analysis = analyse(&[
        pool("main", "count: 2"),
        deployment("api", 3, "1Gi", "nodeSelector: {disk: ssd}"),
    ]);
    let types = sizes::compare(&analysis.facts, 0).unwrap();
    assert_eq!(types.iter().map(|own| own.stranded).min(), Some(3));
}

#[test]
fn pods_that_request_no_memory_are_named() {
    let analysis = analyse(&[
        pool("main", "count: 2"),
        deployment("api", 1, "1Gi", ""),
        deployment("db", 1, "0", ""),
    ]);
    let notes: Vec<_> = cluster(&analysis)
        .notes
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(
        notes,
        ["These request no memory, so the nodes will be fuller than they look here: db."]
    );
}

#[test]
fn an_unknown_type_is_told_the_nearest_names() {
    let analysis = analyse(&[pool("core", "instanceType: m6i.xlrage")]);
    let message = analysis.report.findings[0].message.to_string();
    assert!(message.contains("m6i.xlarge"), "{message}");
}
