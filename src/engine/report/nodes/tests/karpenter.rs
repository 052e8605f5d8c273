//! The nodes that a Karpenter NodePool supplies.

use proptest::prelude::*;

use super::cloud::typed_pool;
use super::disks::{database, volume};
use super::*;
use crate::Severity;

const M6I: &str = "{key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]}";
const M6I_LARGE: &str =
    "{key: node.kubernetes.io/instance-type, operator: In, values: [m6i.large]}";

/// `template` goes beside the requirements, and `spec` beside the template.
fn node_pool(name: &str, requirements: &str, template: &str, spec: &str) -> String {
    format!(
        "apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {{name: {name}}}
spec:
  {spec}
  template:
    metadata: {{labels: {{team: {name}}}}}
    spec:
      nodeClassRef: {{group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}}
      requirements: [{requirements}]
      {template}"
    )
}

fn launches(analysis: &Analysis) -> Vec<String> {
    let mut all = Vec::new();
    for pool in &cluster(analysis).karpenter {
        for launched in &pool.launches {
            all.push(format!(
                "{}: {} {}",
                pool.name, launched.count, launched.instance_type
            ));
        }
    }
    all
}

fn unschedulable(analysis: &Analysis) -> (Severity, String) {
    let mut findings = analysis.report.findings.iter();
    let finding = findings.find(|it| it.rule == "unschedulable").unwrap();
    (finding.severity, finding.message.to_string())
}

#[test]
fn it_launches_the_cheapest_allowed_type_that_holds_the_pods_and_the_daemons() {
    let mut parts = vec![
        node_pool("main", M6I, "", ""),
        deployment("api", 2, "3Gi", ""),
    ];
    assert_eq!(launches(&analyse(&parts)), ["main: 1 m6i.large"]);
    parts.push(workload("DaemonSet", "logs", "", "1Gi", ""));
    let analysis = analyse(&parts);
    assert_eq!(launches(&analysis), ["main: 1 m6i.xlarge"]);
    // With the two agents of EKS.
    assert_eq!(pods_by_node(&analysis), [5]);
    assert_eq!(analysis.report.total("pods").units(), 3);
    assert!(analysis.report.complete && !has(&analysis, "node-loss"));
}

#[test]
fn nodes_that_are_there_are_filled_first() {
    let parts = |replicas| {
        [
            typed_pool("m6i.large", ""),
            node_pool("extra", M6I_LARGE, "", ""),
            deployment("api", replicas, "3Gi", ""),
        ]
    };
    assert_eq!(launches(&analyse(&parts(2))), [""; 0]);
    let analysis = analyse(&parts(5));
    assert_eq!(pods_by_node(&analysis), [4, 4, 3]);
    assert_eq!(pending(&analysis, Scenario::NodeLoss), Some(0));
}

#[test]
fn a_limit_leaves_pods_pending_and_counts_the_pools_pasted_nodes() {
    let limited = node_pool("main", M6I_LARGE, "", "limits: {cpu: 4}");
    let mut parts = vec![deployment("api", 5, "3Gi", ""), limited];
    let analysis = analyse(&parts);
    assert_eq!(launches(&analysis), ["main: 2 m6i.large"]);
    assert_eq!(pending(&analysis, Scenario::Rest), Some(1));
    assert!(cluster(&analysis).karpenter[0].at_limit);
    let (severity, message) = unschedulable(&analysis);
    assert_eq!(severity, Severity::Error);
    assert!(
        message.contains("limits of Karpenter's NodePool main (cpu: 4)"),
        "{message}"
    );
    let remedies = ask(&analysis, AboutNodes::Remedies { workload: 0 }).concat();
    assert!(
        remedies.contains("Raise the limits") && !remedies.contains("Add"),
        "{remedies}"
    );

    parts.push(
        "{apiVersion: v1, kind: Node, metadata: {name: old, labels: {karpenter.sh/nodepool: main}}, \
         status: {capacity: {cpu: 2, memory: 1Gi, pods: 9}}}"
            .into(),
    );
    assert_eq!(launches(&analyse(&parts)), ["main: 1 m6i.large"]);
}

#[test]
fn scenarios_get_more_nodes_up_to_the_limits() {
    let rollout = |limits| {
        let analysis = analyse(&[
            node_pool("main", M6I_LARGE, "", limits),
            deployment("api", 2, "3Gi", ""),
        ]);
        assert_eq!(pending(&analysis, Scenario::NodeLoss), Some(0));
        let outcome = ask(&analysis, AboutNodes::Trial(Scenario::Rollout)).concat();
        (outcome, needed(&analysis, Scenario::Rollout))
    };
    let (outcome, needed) = rollout("limits: {cpu: 1000}");
    assert_eq!(
        outcome,
        "Everything schedules once Karpenter has launched 1 node"
    );
    assert!(needed.contains("Karpenter launches 1 more"), "{needed}");
    assert_eq!(rollout("limits: {nodes: 1}").0, "1 pod Pending: api");
}

#[test]
fn pods_get_the_heaviest_pool_whose_labels_and_taints_suit_them() {
    let tainted = "taints: [{key: batch, effect: NoSchedule}]";
    let launched_for = |pod: &str| {
        launches(&analyse(&[
            node_pool("light", M6I, "", ""),
            node_pool("heavy", M6I, "", "weight: 10"),
            node_pool("batch", M6I, tainted, "weight: 20"),
            deployment("api", 1, "1Gi", pod),
        ]))
    };
    assert_eq!(launched_for(""), ["heavy: 1 m6i.large"]);
    assert_eq!(
        launched_for("nodeSelector: {team: light}"),
        ["light: 1 m6i.large"]
    );
    assert_eq!(
        launched_for("tolerations: [{operator: Exists}]"),
        ["batch: 1 m6i.large"]
    );
    assert_eq!(
        launched_for(
            "nodeSelector: {karpenter.k8s.aws/instance-cpu: '8', karpenter.sh/capacity-type: on-demand}"
        ),
        ["heavy: 1 m6i.2xlarge"]
    );
}

#[test]
fn a_pod_that_suits_no_pool_is_an_error_only_if_the_other_nodes_are_given() {
    let mut parts = vec![
        node_pool("main", M6I, "", ""),
        deployment("api", 1, "1Gi", "nodeSelector: {kubernetes.io/arch: arm64}"),
    ];
    assert_eq!(unschedulable(&analyse(&parts)).0, Severity::Warning);
    parts.push(pool("system", ""));
    assert_eq!(unschedulable(&analyse(&parts)).0, Severity::Error);

    let too_large = analyse(&[
        node_pool("main", M6I_LARGE, "", ""),
        deployment("api", 1, "8Gi", ""),
    ]);
    let (severity, message) = unschedulable(&too_large);
    assert!(
        severity == Severity::Error && message.contains("large enough"),
        "{message}"
    );

    let metal = "{key: karpenter.k8s.aws/instance-size, operator: In, values: [metal]}";
    let unknown = analyse(&[
        node_pool("main", metal, "", ""),
        deployment("api", 1, "1Gi", ""),
    ]);
    assert_eq!(unschedulable(&unknown).0, Severity::Warning);
}

#[test]
fn a_label_that_the_pool_leaves_open_takes_the_pods_value() {
    let open = format!("{M6I}, {{key: tenant, operator: Exists}}");
    let analysis = analyse(&[
        node_pool("main", &open, "", ""),
        deployment("a", 1, "1Gi", "nodeSelector: {tenant: a}"),
        deployment("b", 1, "1Gi", "nodeSelector: {tenant: b}"),
    ]);
    assert_eq!(launches(&analysis), ["main: 2 m6i.large"]);
    assert_eq!(pending(&analysis, Scenario::Rest), Some(0));
}

#[test]
fn spread_and_anti_affinity_get_nodes_of_their_own_even_when_only_preferred() {
    let pods_with = |pod: &str| {
        let analysis = analyse(&[
            node_pool("main", M6I, "", ""),
            deployment("api", 6, "1Gi", pod),
        ]);
        let zones = cluster(&analysis).pools[0].zones.len();
        (pods_by_node(&analysis), zones)
    };
    assert_eq!(pods_with(""), (vec![8], 1));
    assert_eq!(pods_with(ZONE_SPREAD), (vec![4; 3], 3));
    assert_eq!(
        pods_with(&ZONE_SPREAD.replace("DoNotSchedule", "ScheduleAnyway")),
        (vec![4; 3], 3)
    );
    assert_eq!(
        pods_with(&pod_term("podAntiAffinity", "api", "")),
        (vec![3; 6], 3)
    );
}

#[test]
fn a_node_is_launched_where_the_disk_is_and_cannot_save_it_from_the_loss_of_its_zone() {
    let zones = format!(
        "{M6I}, {{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a, eu-1b, eu-1c]}}"
    );
    let analysis = analyse(&[
        node_pool("main", &zones, "", ""),
        database(2, ""),
        volume("data-db-0", "topology.ebs.csi.aws.com/zone", "eu-1c"),
        volume("data-db-1", "topology.ebs.csi.aws.com/zone", "eu-1b"),
    ]);
    assert_eq!(cluster(&analysis).pools[0].zones, ["eu-1c", "eu-1b"]);
    let losses = [Scenario::NodeLoss, Scenario::ZoneLoss].map(|it| pending(&analysis, it));
    assert_eq!(losses, [Some(0), Some(1)]);
}

#[test]
fn a_toleration_is_offered_for_a_pool_that_has_launched_nothing() {
    let tainted = node_pool(
        "batch",
        M6I,
        "taints: [{key: batch, effect: NoSchedule}]",
        "",
    );
    let analysis = analyse(&[deployment("api", 1, "1Gi", ""), tainted]);
    assert_eq!(
        ask(&analysis, AboutNodes::Remedies { workload: 0 }),
        ["Tolerate batch:NoSchedule, to use batch."]
    );
}

#[test]
fn a_drain_ends_if_the_limits_leave_room_for_another_node() {
    let budget = "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: api}, \
                  spec: {maxUnavailable: 1, selector: {matchLabels: {app: api}}}}";
    let hangs = |limits| {
        let pool = node_pool("main", M6I_LARGE, "", limits);
        let analysis = analyse(&[pool, deployment("api", 4, "3Gi", ""), budget.into()]);
        analysis.facts.disruptions.undrainable_node().is_some()
    };
    assert_eq!(
        ["limits: {cpu: 4}", "limits: {cpu: 6}"].map(hangs),
        [true, false]
    );
}

#[test]
fn the_node_class_sets_the_pod_limit() {
    let class = "{apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, metadata: {name: default}, \
                 spec: {kubelet: {maxPods: 110}}}";
    let mut parts = vec![
        node_pool("main", M6I_LARGE, "", ""),
        deployment("api", 1, "1Mi", ""),
    ];
    let slots = |parts: &[String]| {
        analyse(parts).report.nodes[0]
            .allocatable
            .of("pods")
            .units()
    };
    assert_eq!(slots(&parts), 29);
    parts.push(class.into());
    assert_eq!(slots(&parts), 110);
}

#[test]
fn a_pool_that_cannot_be_read_is_an_error_with_its_line() {
    for (requirements, spec) in [
        ("{key: a, operator: Is, values: [b]}", ""),
        ("{operator: Exists}", ""),
        (M6I, "limits: {cpu: lots}"),
    ] {
        let report = analyse(&[node_pool("main", requirements, "", spec)]).report;
        let error = &report.findings[0];
        assert!(
            error.severity == Severity::Error && error.line > Some(4),
            "{error:?}"
        );
        assert!(report.cluster.is_none());
    }
    let many_cores = analyse(&[node_pool("main", M6I, "", "limits: {cpu: 1k}")]);
    assert_eq!(many_cores.report.findings.len(), 0);
}

#[test]
fn two_billion_replicas_get_a_bounded_number_of_nodes() {
    let analysis = analyse(&[
        node_pool("main", M6I_LARGE, "", ""),
        deployment("api", 2_000_000_000, "4Gi", ""),
    ]);
    assert_eq!(launches(&analysis), ["main: 1000 m6i.large"]);
    assert_eq!(unschedulable(&analysis).0, Severity::Warning);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn no_launched_node_is_overfull_and_no_limit_is_exceeded(
        workloads in prop::collection::vec((1..9u64, 1..40u32, 0..3usize), 1..5),
        limit in prop::option::of(2..40i128),
    ) {
        let limits = limit.map(|cores| format!("limits: {{cpu: {cores}}}")).unwrap_or_default();
        let mut parts = vec![node_pool("main", M6I, "", &limits)];
        for (index, (replicas, gibibytes, kind)) in workloads.into_iter().enumerate() {
            let name = format!("app{index}");
            let pods = [String::new(), ZONE_SPREAD.replace("api", &name), pod_term("podAntiAffinity", &name, "")];
            parts.push(deployment(&name, replicas, &format!("{gibibytes}Gi"), &pods[kind]));
        }
        parts.push(workload("DaemonSet", "logs", "", "1Gi", ""));
        let analysis = analyse(&parts);
        for node in &analysis.report.nodes {
            for resource in ["cpu", "memory"] {
                prop_assert!(node.requests.of(resource) <= node.allocatable.of(resource));
            }
        }
        let pools = cluster(&analysis).pools.iter();
        let cores: i128 = pools.map(|it| it.size.capacity.of("cpu").units() * it.nodes as i128).sum();
        prop_assert!(limit.is_none_or(|limit| cores <= limit));
        let at_limit = cluster(&analysis).karpenter[0].at_limit;
        prop_assert_eq!(pending(&analysis, Scenario::Rest) > Some(0), at_limit);
        prop_assert!(limit.is_some() || !at_limit);
    }
}
