//! Which nodes to buy, and what nodes cost.

mod pools;
mod prices;
mod proof;

use podfit::{Settings, Source, analyze};
use serde_json::{Value, json};

use crate::support::list;

/// `changes` has settings by their path, such as `/plan/provider`.
fn report_with(text: &str, changes: &Value) -> Value {
    let mut settings = serde_json::to_value(Settings::default()).unwrap();
    for (path, value) in changes.as_object().unwrap() {
        *settings.pointer_mut(path).unwrap() = value.clone();
    }
    let settings = serde_json::from_value(settings).unwrap();
    serde_json::to_value(analyze(&[Source::new("input", text)], &settings)).unwrap()
}

/// On EKS, unless `changes` say otherwise.
fn plan_with(text: &str, mut changes: Value) -> Value {
    let changes_by_path = changes.as_object_mut().unwrap();
    changes_by_path
        .entry("/plan/provider")
        .or_insert(json!("eks"));
    report_with(text, &changes)["plan"].take()
}

fn plan(text: &str) -> Value {
    plan_with(text, json!({}))
}

/// `pod` is more of the pod's spec, and `resources` the inside of its container's `resources`.
fn workload(kind: &str, name: &str, spec: &str, pod: &str, resources: &str) -> String {
    format!(
        "---
apiVersion: apps/v1
kind: {kind}
metadata: {{name: {name}}}
spec:
  {spec}
  selector: {{matchLabels: {{app: {name}}}}}
  template:
    metadata: {{labels: {{app: {name}}}}}
    spec:
      {pod}
      containers: [{{name: app, image: app, resources: {{{resources}}}}}]
"
    )
}

fn deployment(name: &str, replicas: u64, [cpu, memory]: [&str; 2], pod: &str) -> String {
    let resources = format!("requests: {{cpu: {cpu}, memory: {memory}}}");
    workload(
        "Deployment",
        name,
        &format!("replicas: {replicas}"),
        pod,
        &resources,
    )
}

/// With a disk for each pod.
fn database(replicas: u64) -> String {
    let spec = format!(
        "replicas: {replicas}\n  serviceName: db\n  volumeClaimTemplates: [{{metadata: {{name: data}}, \
         spec: {{accessModes: [ReadWriteOnce], resources: {{requests: {{storage: 10Gi}}}}}}}}]"
    );
    workload(
        "StatefulSet",
        "db",
        &spec,
        "",
        "requests: {cpu: 500m, memory: 1Gi}",
    )
}

fn anti_affinity(app: &str, key: &str) -> String {
    format!(
        "affinity: {{podAntiAffinity: {{requiredDuringSchedulingIgnoredDuringExecution: \
         [{{topologyKey: {key}, labelSelector: {{matchLabels: {{app: {app}}}}}}}]}}}}"
    )
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn dollars(value: &Value) -> f64 {
    text(value).parse().unwrap()
}

fn says(sentences: &Value, words: &str) -> bool {
    list(sentences).iter().any(|it| text(it).contains(words))
}

/// How many pods an analysis of `input` on `pools` leaves pending, over these scenarios.
fn pending_on(input: &str, pools: &str, scenarios: &[&str]) -> u64 {
    let report = crate::support::report(&format!("{input}---\n{pools}"));
    let headroom = list(&report["cluster"]["headroom"]);
    let pending = |scenario: &&str| match headroom.iter().find(|it| it["scenario"] == *scenario) {
        Some(trial) => trial["pending"].as_u64().unwrap(),
        // Nodes that are all in one zone have no such scenario, and are lost with it.
        None if *scenario == "zoneLoss" => 1,
        None => panic!("{scenario} was not tried"),
    };
    scenarios.iter().map(pending).sum()
}

const SMALL: [&str; 2] = ["250m", "512Mi"];

#[test]
fn there_is_no_plan_unless_it_is_asked_for() {
    let report = crate::support::report(&deployment("api", 2, SMALL, ""));
    assert_eq!(report.get("plan"), Some(&Value::Null));
}

#[test]
fn a_plan_says_what_limits_its_count() {
    let limit = |input: String, instance_type: &str| {
        let pricing =
            json!({"/pricing/prices": [{"instance_type": instance_type, "hourly": "1m"}]});
        let option = plan_with(&input, pricing)["options"][0].take();
        assert_eq!(option["instanceType"], instance_type);
        (
            option["count"].as_u64().unwrap(),
            text(&option["limitedBy"]).to_owned(),
        )
    };
    let apart = anti_affinity("api", "kubernetes.io/hostname");
    // An m5.large has 1.78 CPU, 6.8Gi and 27 slots left beside EKS's agents.
    let limits = [
        deployment("api", 6, ["800m", "128Mi"], ""),
        deployment("api", 6, ["10m", "3Gi"], ""),
        deployment("api", 60, ["10m", "16Mi"], ""),
        deployment("api", 4, SMALL, &apart),
        deployment("api", 4, SMALL, ""),
    ]
    .map(|input| limit(input, "m5.large"));
    let expected = [
        (4, "cpu"),
        (4, "memory"),
        (4, "pods"),
        (5, "constraints"),
        (2, "minimum"),
    ];
    assert_eq!(
        limits,
        expected.map(|(count, limit)| (count, limit.to_owned()))
    );
}

#[test]
fn arm_and_burstable_types_come_in_only_when_asked_for() {
    let input = deployment("api", 4, SMALL, "");
    let marks = |changes| {
        let plan = plan_with(&input, changes);
        ["arm", "burstable"].map(|mark| list(&plan["options"]).iter().any(|it| it[mark] == true))
    };
    assert_eq!(marks(json!({})), [false, false]);
    assert_eq!(marks(json!({"/plan/arm": true})), [true, false]);
    assert_eq!(marks(json!({"/plan/burstable": true})), [false, true]);
}

#[test]
fn a_plan_for_the_maximum_holds_what_autoscalers_add() {
    let input = deployment("api", 2, ["1", "1Gi"], "")
        + "---\n{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: api}, spec: \
           {minReplicas: 2, maxReplicas: 20, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}}\n";
    let (steady, max) = (
        plan(&input),
        plan_with(&input, json!({"/plan/sized_for": "max"})),
    );
    let pending =
        |plan: &Value| pending_on(&input, text(&plan["options"][0]["pool"]), &["maximum"]);
    assert!(pending(&steady) > 0 && says(&steady["notes"], "Autoscalers can add pods"));
    assert_eq!(pending(&max), 0);
}

#[test]
fn pods_that_request_nothing_are_counted_until_they_have_a_size() {
    let input =
        deployment("api", 2, SMALL, "") + &workload("Deployment", "web", "replicas: 12", "", "");
    let bare = plan(&input);
    assert_eq!(bare["withoutRequests"], 12);
    assert!(says(&bare["warnings"], "12 pods request nothing"));
    assert_eq!(
        bare["options"][0]["waste"],
        json!({"cpu": null, "memory": null})
    );

    let assumed = plan_with(
        &input,
        json!({"/plan/assumed_cpu": "500m", "/plan/assumed_memory": "1Gi"}),
    );
    let written =
        plan(&(deployment("api", 2, SMALL, "") + &deployment("web", 12, ["500m", "1Gi"], "")));
    assert_eq!(assumed["options"], written["options"]);
    assert_eq!(assumed["warnings"], json!([]));
}

#[test]
fn memory_limits_beyond_the_planned_nodes_are_told() {
    let with_limit = |limit| {
        let resources =
            format!("requests: {{cpu: 100m, memory: 128Mi}}, limits: {{memory: {limit}}}");
        let plan = plan(&workload(
            "Deployment",
            "api",
            "replicas: 2",
            "",
            &resources,
        ));
        says(&plan["notes"], "memory limits in general add up to")
    };
    assert_eq!(["256Mi", "8Gi"].map(with_limit), [false, true]);
}

#[test]
fn pods_that_no_type_takes_are_named_and_left_out() {
    let api = deployment("api", 2, SMALL, "");
    for other in [
        deployment("odd", 1, ["2000", "1Gi"], ""),
        deployment("odd", 1, SMALL, "nodeSelector: {kubernetes.io/os: windows}"),
        deployment("odd", 1, SMALL, "nodeName: old-node"),
    ] {
        let with_it = plan(&(api.clone() + &other));
        assert!(
            with_it["complete"] == false && says(&with_it["warnings"], "odd"),
            "{with_it}"
        );
        assert_eq!(with_it["options"], plan(&api)["options"]);
    }
}

#[test]
fn a_zonal_disk_does_not_survive_its_zone_and_the_plan_says_so() {
    let plan = plan_with(&database(3), json!({"/plan/survive": "zone"}));
    assert!(
        plan["complete"] == false
            && says(
                &plan["warnings"],
                "all pods of db running when a zone is lost"
            )
    );
    // Each disk needs a second node in its own zone.
    assert_eq!(
        pending_on(
            &database(3),
            text(&plan["options"][0]["pool"]),
            &["rest", "nodeLoss"]
        ),
        0
    );
}

#[test]
fn a_pod_may_wait_for_one_further_down() {
    let beside_cache =
        anti_affinity("cache", "kubernetes.io/hostname").replace("AntiAffinity", "Affinity");
    let input = deployment("api", 1, SMALL, &beside_cache) + &deployment("cache", 2, SMALL, "");
    let plan = plan_with(&input, json!({"/plan/survive": "none"}));
    assert_eq!(plan["complete"], true, "{plan}");
}

#[test]
fn too_many_pods_or_none_give_no_option() {
    let apart = anti_affinity("api", "kubernetes.io/hostname");
    for (input, words) in [
        (deployment("api", 2_000_000_000, SMALL, ""), "5000 nodes"),
        (
            deployment("api", 2_000_000_000, SMALL, &apart),
            "5000 nodes",
        ),
        (deployment("api", 0, SMALL, ""), "no pods"),
    ] {
        let plan = plan(&input);
        assert_eq!(plan["options"], json!([]));
        assert!(text(&plan["summary"]).contains(words), "{plan}");
    }
}

#[test]
fn a_report_with_a_plan_opens_whole() {
    let report = report_with(
        &deployment("api", 2, SMALL, ""),
        &json!({"/plan/provider": "gke"}),
    );
    let opened: podfit::Report = serde_json::from_value(report.clone()).unwrap();
    assert_eq!(serde_json::to_value(opened).unwrap(), report);
}

#[test]
fn the_command_line_prints_a_plan_and_refuses_what_it_cannot_use() {
    for (flags, code, words) in [
        ("--plan gke", 0, "The cheapest on GKE is"),
        ("--plan aks -o markdown", 0, "in eastus as of 2026-06-18"),
        (
            "--plan eks --price m5.large=0.001 --discount 10",
            0,
            "m5.large (your price)",
        ),
        ("--survive zone", 2, "need --plan"),
        ("--plan eks --price m5.lage=1", 2, "the nearest is m5.large"),
        ("--plan eks --assume-memory 128", 2, "give a unit"),
        ("--plan eks --discount 100", 2, "up to 99"),
    ] {
        let mut arguments = vec!["static/examples/two-pools.yaml"];
        arguments.extend(flags.split(' '));
        let (found, printed) = crate::cli::podfit(&arguments, "");
        assert!(
            found == code && printed.contains(words),
            "{flags}: {printed}"
        );
    }
}
