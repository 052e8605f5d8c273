//! Workloads that get a pool of their own.

use super::*;

fn beside_api(other: &str) -> (String, Value) {
    let input = deployment("api", 4, SMALL, "") + other;
    let plan = plan(&input);
    assert_eq!(plan["complete"], true, "{plan}");
    let pools = text(&plan["options"][0]["pool"]);
    assert_eq!(
        pending_on(&input, pools, &["rest", "nodeLoss"]),
        0,
        "{pools}"
    );
    (input, plan)
}

fn only_other_pool(plan: &Value) -> &Value {
    let [pool] = list(&plan["otherPools"]) else {
        panic!("{plan}");
    };
    pool
}

fn trainer(pod: &str) -> String {
    let resources = "requests: {cpu: 3, memory: 8Gi}, limits: {nvidia.com/gpu: 1}";
    workload("Deployment", "trainer", "replicas: 2", pod, resources)
}

#[test]
fn gpus_get_a_pool_whose_cost_is_in_every_option() {
    let (_, with_gpus) = beside_api(&trainer(
        "tolerations: [{key: nvidia.com/gpu, operator: Exists}]",
    ));
    let pool = only_other_pool(&with_gpus);
    assert_eq!(
        (&pool["instanceType"], &pool["count"]),
        (&json!("g4dn.xlarge"), &json!(3))
    );
    assert!(text(&pool["pool"]).contains("nvidia.com/gpu:NoSchedule"));
    let alone = plan(&deployment("api", 4, SMALL, ""));
    let [whole, general] = [&with_gpus, &alone].map(|it| dollars(&it["options"][0]["monthly"]));
    assert!((whole - general - 3.0 * 0.526 * 730.0).abs() < 0.02);
}

#[test]
fn a_pool_whose_pods_tolerate_nothing_gets_only_a_soft_taint() {
    let (_, plan) = beside_api(&trainer(""));
    assert!(text(&only_other_pool(&plan)["pool"]).contains("dedicated=gpu:PreferNoSchedule"));
}

#[test]
fn gke_has_no_type_with_gpus_and_the_plan_says_so() {
    let plan = plan_with(&trainer(""), json!({"/plan/provider": "gke"}));
    assert!(says(&plan["warnings"], "no type with GPUs"), "{plan}");
}

#[test]
fn a_label_and_a_taint_of_their_own_make_one_pool() {
    let pod = "nodeSelector: {team: data}\n      tolerations: [{key: team, operator: Exists}]";
    let (_, plan) = beside_api(
        &(deployment("etl", 2, ["1", "12Gi"], pod) + &deployment("cube", 1, SMALL, pod)),
    );
    let pool = only_other_pool(&plan);
    assert_eq!(pool["name"], "data");
    assert!(text(&pool["pool"]).contains("team=data:NoSchedule"));
}

#[test]
fn pods_that_only_tolerate_a_taint_are_told_to_select_it() {
    let pod = "tolerations: [{key: dedicated, value: batch, effect: NoSchedule}]";
    let (_, plan) = beside_api(&deployment("worker", 3, ["1", "2Gi"], pod));
    assert_eq!(only_other_pool(&plan)["name"], "batch");
    assert!(says(&plan["notes"], "give them a node selector"));
}

#[test]
fn what_every_cluster_has_asks_for_no_pool() {
    let pod = "nodeSelector: {kubernetes.io/os: linux, kubernetes.io/arch: amd64}\n      tolerations: \
               [{key: CriticalAddonsOnly, operator: Exists}, {key: node-role.kubernetes.io/control-plane, effect: NoSchedule}, {operator: Exists}]";
    let (_, plan) = beside_api(&deployment("dns", 2, SMALL, pod));
    assert_eq!(plan["otherPools"], json!([]));
}

#[test]
fn pods_that_select_arm_or_a_burstable_type_get_it() {
    let (_, arm) = beside_api(&deployment(
        "web",
        2,
        SMALL,
        "nodeSelector: {kubernetes.io/arch: arm64}",
    ));
    assert!(only_other_pool(&arm)["arm"] == true && arm["options"][0]["arm"] == false);
    let pod = "nodeSelector: {node.kubernetes.io/instance-type: t3.large}";
    let (_, burstable) = beside_api(&deployment("web", 2, SMALL, pod));
    assert_eq!(only_other_pool(&burstable)["instanceType"], "t3.large");
}

#[test]
fn karpenters_labels_choose_among_types_and_are_true_of_the_pool() {
    let pod = "nodeSelector: {karpenter.k8s.aws/instance-family: m7g}";
    let (_, plan) = beside_api(&deployment("web", 2, SMALL, pod));
    let pool = only_other_pool(&plan);
    assert_eq!(pool["instanceType"], "m7g.medium");
    assert!(text(&pool["pool"]).contains("karpenter.k8s.aws/instance-family=m7g"));
}

#[test]
fn the_nodes_are_in_the_zones_that_pods_select_or_spread_over() {
    let pod = "nodeSelector: {topology.kubernetes.io/zone: eu-west-1b}";
    let (_, selected) = beside_api(&deployment("web", 1, SMALL, pod));
    assert!(text(&selected["options"][0]["pool"]).contains("zones: eu-west-1b"));
    let apart = anti_affinity("web", "topology.kubernetes.io/zone");
    let (_, spread) = beside_api(&deployment("web", 3, SMALL, &apart));
    assert_eq!(
        (&spread["zones"], &spread["options"][0]["count"]),
        (&json!(3), &json!(6))
    );
}

#[test]
fn ephemeral_storage_gets_a_larger_disk() {
    let resources = "requests: {cpu: 100m, memory: 128Mi, ephemeral-storage: 50Gi}";
    let (_, plan) = beside_api(&workload(
        "Deployment",
        "build",
        "replicas: 1",
        "",
        resources,
    ));
    assert!(text(&plan["options"][0]["pool"]).contains("disk: 80Gi"));
}
