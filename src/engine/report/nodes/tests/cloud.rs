//! What makes a pool like a real one: its agents, its labels, and how many nodes would help.

use super::*;
use crate::engine::kube::nodes::InstanceType;

pub fn typed_pool(instance_type: &str, more: &str) -> String {
    format!(
        "{{apiVersion: podfit/v1, kind: NodePool, metadata: {{name: main}}, \
         spec: {{instanceType: {instance_type}, {more}}}}}"
    )
}

fn requests_of_first_node(analysis: &Analysis) -> [String; 2] {
    let requests = &analysis.report.nodes[0].requests;
    ["cpu", "memory"].map(|resource| requests.of(resource).to_string())
}

#[test]
fn a_providers_agents_take_room_and_stay_out_of_the_totals() {
    // The type has 17 slots.
    let analysis = analyse(&[
        typed_pool("t3.medium", ""),
        deployment("api", 17, "1Mi", ""),
    ]);
    assert_eq!(pods_by_node(&analysis), [17]);
    assert_eq!(pending(&analysis, Scenario::Rest), Some(2));
    assert_eq!(requests_of_first_node(&analysis), ["1650m", "15Mi"]);
    assert_eq!(analysis.report.total("requests.cpu").millis(), 1700);
    let mut stated = analysis.report.assumptions.iter();
    assert!(stated.any(|it| it.value == "cpu=150m,memory=0,pods=2"));
}

#[test]
fn a_pasted_daemon_set_takes_the_place_of_its_agent() {
    let pasted = workload("DaemonSet", "aws-node", "", "10Mi", "");
    let analysis = analyse(&[typed_pool("t3.medium", ""), pasted]);
    assert_eq!(pods_by_node(&analysis), [2]);
    assert_eq!(requests_of_first_node(&analysis), ["200m", "10Mi"]);
}

#[test]
fn a_pool_may_list_its_own_agents_or_none() {
    for (agents, pods, requests) in [
        ("none", 0, ["0", "0"]),
        ("[]", 0, ["0", "0"]),
        ("'logs=200m/1Gi, cni=50m'", 2, ["250m", "1Gi"]),
        ("[{name: logs, memory: 64Mi}, cni=1]", 2, ["1", "64Mi"]),
    ] {
        let analysis = analyse(&[typed_pool("e2-standard-4", &format!("agents: {agents}"))]);
        assert_eq!(pods_by_node(&analysis), [pods], "{agents}");
        assert_eq!(requests_of_first_node(&analysis), requests, "{agents}");
    }
    for agents in [
        "logs",
        "logs=1/64",
        "{logs: 1}",
        "[{cpu: 1}]",
        "[{name: a, ram: 1Gi}]",
    ] {
        let analysis = analyse(&[typed_pool("e2-standard-4", &format!("agents: {agents}"))]);
        assert!(
            has(&analysis, "invalid") || has(&analysis, "unknown-field"),
            "{agents}"
        );
    }
}

#[test]
fn described_nodes_have_their_providers_labels() {
    for (instance_type, zones, selector) in [
        (
            "m6i.large",
            "eu-west-1a, eu-west-1b",
            "topology.kubernetes.io/region: eu-west-1, topology.ebs.csi.aws.com/zone: eu-west-1b",
        ),
        (
            "n2-standard-2",
            "2",
            "cloud.google.com/machine-family: n2, topology.gke.io/zone: zone-b",
        ),
        (
            "Standard_D2s_v5",
            "2",
            "agentpool: main, kubernetes.azure.com/mode: user, topology.kubernetes.io/zone: zone-b",
        ),
    ] {
        let analysis = analyse(&[
            typed_pool(
                instance_type,
                &format!("count: 2, zones: '{zones}', agents: none"),
            ),
            deployment("api", 2, "1Gi", &format!("nodeSelector: {{{selector}}}")),
        ]);
        assert_eq!(pods_by_node(&analysis), [0, 2], "{instance_type}");
    }
}

fn pasted_node(name: &str) -> String {
    format!(
        "{{apiVersion: v1, kind: Node, metadata: {{name: {name}, labels: {{pool: core}}}}, \
         status: {{allocatable: {{cpu: 4, memory: 8Gi, pods: 110}}}}}}"
    )
}

fn running_pod(name: &str, owner: &str, node: &str, memory: &str) -> String {
    format!(
        "{{apiVersion: v1, kind: Pod, metadata: {{name: {name}-{node}x, uid: u, ownerReferences: \
         [{{apiVersion: apps/v1, kind: {owner}, name: {name}, uid: u, controller: true}}]}}, \
         spec: {{nodeName: {node}, containers: [{{name: a, image: a, resources: {{requests: {{memory: {memory}}}}}}}]}}}}"
    )
}

#[test]
fn nodes_added_to_a_pasted_pool_run_the_daemon_pods_of_its_others() {
    let mut parts = vec![deployment("api", 9, "3Gi", "")];
    for node in ["a", "b", "c"] {
        parts.push(pasted_node(node));
        parts.push(running_pod("logs", "DaemonSet", node, "3Gi"));
    }
    // One node in three runs this, so a new one most likely would not.
    parts.push(running_pod("rare", "DaemonSet", "a", "1Gi"));
    let analysis = analyse(&parts);
    let agents = &cluster(&analysis).pools[0].agents;
    assert_eq!(Vec::from_iter(agents.iter().map(|it| &it.name)), ["logs"]);
    assert_eq!(pods_by_node(&analysis), [3, 2, 2]);
    let remedies = ask(&analysis, AboutNodes::Remedies { workload: 0 });
    assert!(
        remedies.contains(&"Add 6 nodes to core.".to_owned()),
        "{remedies:?}"
    );
    assert_eq!(needed(&analysis, Scenario::Rest), "9 in core (+6)");
}

#[test]
fn the_search_goes_on_past_a_doubling_that_gains_nothing() {
    let parts = |count: usize| {
        [
            typed_pool("m5.xlarge", &format!("count: {count}")),
            deployment("small", 20, "1Gi", ""),
            deployment("large", 1, "13Gi", ""),
        ]
    };
    assert_eq!(
        needed(&analyse(&parts(2)), Scenario::Rest),
        "11 in main (+9)"
    );
    let pending_on = |count| pending(&analyse(&parts(count)), Scenario::Rest);
    assert_eq!([pending_on(10), pending_on(11)], [Some(1), Some(0)]);
}

#[test]
fn a_daemon_set_that_fits_nowhere_does_not_hide_what_more_nodes_do_for_the_rest() {
    let analysis = analyse(&[
        pool("core", ""),
        workload("DaemonSet", "huge", "", "9Gi", ""),
        deployment("api", 2, "5Gi", ""),
    ]);
    assert_eq!(
        needed(&analysis, Scenario::Rest),
        "2 in core (+1)2 pods stay Pending even so"
    );
}

#[test]
fn another_type_keeps_what_was_chosen_for_the_pool() {
    let retyped = |node: String| {
        let other = InstanceType::named("n2-standard-8").unwrap();
        let cluster_nodes = &analyse(&[node]).facts.cluster.cluster_nodes;
        let changed = cluster_nodes.with_instance_type(0, other).unwrap();
        let (node, allocatable) = (&changed.nodes[0], &changed.nodes[0].size.allocatable);
        assert_eq!(
            node.labels.get("beta.kubernetes.io/instance-type"),
            Some(other.name)
        );
        ["cpu", "pods", "nvidia.com/gpu"].map(|resource| allocatable.of(resource).to_string())
    };
    assert_eq!(
        retyped(typed_pool("n1-standard-4", "")),
        ["7910m", "110", "0"]
    );
    assert_eq!(
        retyped(typed_pool("n1-standard-4", "maxPods: 32, gpus: 1")),
        ["7910m", "32", "1"]
    );
    let pasted = "{apiVersion: v1, kind: Node, metadata: {name: a, labels: \
                  {node.kubernetes.io/instance-type: n1-standard-4}}, \
                  status: {allocatable: {cpu: 4, pods: 32, nvidia.com/gpu: 1}}}";
    assert_eq!(retyped(pasted.into()), ["7910m", "32", "1"]);
}
