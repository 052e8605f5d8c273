//! Disruption budgets, drains, preemption, and what is said of Pending pods.

use std::process::Command;

use serde_json::{Value, json};

use crate::fixes::apply;
use crate::support::{cases, list, report};

/// Each node offers 4 CPU and 8Gi.
fn pool(name: &str, more: &str) -> String {
    format!(
        "apiVersion: podfit/v1\nkind: NodePool\nmetadata: {{name: {name}}}\n\
         spec: {{cpu: 4, memory: 8292Mi, {more}}}\n"
    )
}

/// `pod` is further lines of the pod's spec, each indented by six spaces.
fn deployment(name: &str, replicas: u64, memory: &str, pod: &str) -> String {
    format!(
        "apiVersion: apps/v1
kind: Deployment
metadata: {{name: {name}}}
spec:
  replicas: {replicas}
  selector: {{matchLabels: {{app: {name}}}}}
  template:
    metadata: {{labels: {{app: {name}}}}}
    spec:
      containers:
      - name: app
        image: app
        resources:
          requests: {{cpu: 100m, memory: {memory}}}
          limits: {{cpu: 100m, memory: {memory}}}
{pod}"
    )
}

fn budget(name: &str, bound: &str) -> String {
    format!(
        "apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata: {{name: {name}}}\n\
         spec:\n  {bound}\n  selector: {{matchLabels: {{app: api}}}}\n"
    )
}

fn class(name: &str, value: i32, more: &str) -> String {
    format!(
        "apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata: {{name: {name}}}\n\
         value: {value}\n{more}"
    )
}

fn job() -> String {
    "apiVersion: batch/v1\nkind: Job\nmetadata: {name: migrate}\nspec:\n  template:\n    \
     metadata: {labels: {app: api}}\n    \
     spec: {restartPolicy: Never, containers: [{name: app, image: app}]}\n"
        .to_owned()
}

fn analyse(parts: &[String]) -> Value {
    report(&parts.join("---\n"))
}

fn findings<'a>(report: &'a Value, rule: &str) -> Vec<&'a Value> {
    let all = list(&report["findings"]).iter();
    all.filter(|finding| finding["rule"] == rule).collect()
}

fn text(value: &Value) -> &str {
    value
        .as_str()
        .unwrap_or_else(|| panic!("{value} is no text"))
}

fn blocked(parts: &[String]) -> Vec<String> {
    let report = analyse(parts);
    let found = findings(&report, "drain-blocked").into_iter();
    found.map(|it| text(&it["message"]).to_owned()).collect()
}

/// The title of each fix of the rule's first finding, and the input after it.
fn fixes(parts: &[String], rule: &str) -> Vec<(String, String)> {
    let (input, report) = (parts.join("---\n"), analyse(parts));
    let fixes = list(&findings(&report, rule)[0]["fixes"]).iter();
    fixes
        .map(|fix| (text(&fix["title"]).to_owned(), apply(&input, fix)))
        .collect()
}

fn titles(parts: &[String], rule: &str) -> Vec<String> {
    fixes(parts, rule).into_iter().map(|fix| fix.0).collect()
}

fn drains(report: &Value, field: &str) -> Value {
    let nodes = list(&report["nodes"]).iter();
    nodes.map(|node| node["drain"][field].clone()).collect()
}

#[test]
fn a_budget_blocks_when_it_needs_every_replica() {
    for (replicas, bound, allowed) in [
        (1, "minAvailable: 1", 0),
        (2, "minAvailable: 3", 0),
        (3, "minAvailable: 75%", 0),
        (3, "maxUnavailable: 0", 0),
        (3, "maxUnavailable: 0%", 0),
        (3, "# no bound", 0),
        (2, "minAvailable: 1", 1),
        (4, "minAvailable: 75%", 1),
        (1, "maxUnavailable: 10%", 1),
        (3, "minAvailable: 0", 3),
    ] {
        let parts = [deployment("api", replicas, "1Gi", ""), budget("api", bound)];
        let budget = &analyse(&parts)["budgets"][0];
        assert_eq!(budget["disruptionsAllowed"], allowed, "{bound}");
        assert_eq!(blocked(&parts).len(), usize::from(allowed == 0), "{bound}");
    }
}

#[test]
fn a_budget_over_no_pod_that_a_drain_evicts_blocks_nothing() {
    let closed = budget("api", "maxUnavailable: 0");
    let api = deployment("api", 1, "1Gi", "");
    for workload in [
        deployment("web", 1, "1Gi", ""),
        deployment("api", 0, "1Gi", ""),
        api.replacen("{name: api}", "{name: api, namespace: shop}", 1),
        api.replace("Deployment", "DaemonSet")
            .replace("  replicas: 1\n", ""),
    ] {
        assert!(
            blocked(&[workload.clone(), closed.clone()]).is_empty(),
            "{workload}"
        );
    }
}

#[test]
fn each_fix_of_a_budget_lets_a_pod_go() {
    let parts = [
        deployment("api", 3, "1Gi", ""),
        budget("api", "minAvailable: \"75%\" # why"),
    ];
    let all = fixes(&parts, "drain-blocked");
    assert!(all[0].1.contains("  maxUnavailable: 1 # why\n"));
    assert!(all[1].1.contains("  replicas: 4\n"));
    for (_, fixed) in &all {
        assert_eq!(report(fixed)["findings"], json!([]));
    }
    // A fourth replica would find no node.
    let full = [
        pool("core", "count: 3"),
        deployment("api", 3, "5Gi", ""),
        budget("api", "minAvailable: 3"),
    ];
    assert_eq!(titles(&full, "drain-blocked"), ["Write maxUnavailable: 1"]);
}

#[test]
fn under_an_autoscaler_its_minimum_is_raised() {
    let autoscaler = "apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\n\
        metadata: {name: api}\nspec: {minReplicas: 2, maxReplicas: 9, \
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}\n";
    let parts = [
        deployment("api", 1, "1Gi", ""),
        autoscaler.to_owned(),
        budget("api", "minAvailable: 2"),
    ];
    assert!(
        fixes(&parts, "drain-blocked")[1]
            .1
            .contains("minReplicas: 3")
    );
}

#[test]
fn a_job_under_a_budget_breaks_it_or_props_it_up_only_for_a_while() {
    let with = |bound| blocked(&[deployment("api", 1, "1Gi", ""), job(), budget("api", bound)]);
    assert!(with("maxUnavailable: 1")[0].contains("migrate has none"));
    assert!(with("minAvailable: 1")[0].contains("there is only 1"));
    assert!(with("minAvailable: 0").is_empty());
}

#[test]
fn a_pod_under_two_budgets_is_never_evicted() {
    let parts = [
        pool("core", "count: 2"),
        deployment("api", 2, "1Gi", ""),
        budget("one", "maxUnavailable: 1"),
        budget("two", "maxUnavailable: 1"),
    ];
    assert!(blocked(&parts).concat().contains("one and two"));
    let both = json!(["default/one", "default/two"]);
    assert_eq!(drains(&analyse(&parts), "blockedBy"), json!([both, both]));
}

#[test]
fn a_dumped_budget_is_judged_by_its_status() {
    let dumped = |healthy| {
        let status = format!("status: {{expectedPods: 3, currentHealthy: {healthy}}}\n");
        blocked(&[budget("api", "maxUnavailable: 1") + &status])
    };
    assert!(dumped(2)[0].contains("only 2 of 3 are healthy"));
    assert!(dumped(3).is_empty());
    let described = "Name:           api\nNamespace:      shop\nMin available:  2\n\
        Selector:       app=api\nStatus:\n    Allowed disruptions:  0\n    Current:              2\n    \
        Desired:              2\n    Total:                2\nEvents:                   <none>\n";
    assert!(blocked(&[described.to_owned()])[0].contains("there are only 2"));
}

#[test]
fn a_budget_that_the_server_refuses_is_an_error_on_its_line() {
    for (bound, line, sentence) in [
        ("minAvailable: -1", 5, "must be greater than or equal to 0"),
        ("maxUnavailable: 120%", 5, "must not be greater than 100%"),
        ("minAvailable: \"1\"", 5, "a valid percent string"),
        (
            "minAvailable: 1\n  maxUnavailable: 1",
            5,
            "cannot be both set",
        ),
        ("minAvaliable: 1", 5, "minAvaliable"),
    ] {
        let report = analyse(&[budget("api", bound)]);
        let finding = findings(&report, "invalid")[0];
        assert_eq!(finding["line"], line, "{bound}");
        assert!(text(&finding["message"]).contains(sentence), "{finding}");
        assert_eq!(report["budgets"], json!([]));
    }
}

#[test]
fn a_drain_hangs_once_replacements_find_no_room() {
    let on = |nodes: u64| {
        [
            pool("core", &format!("count: {nodes}")),
            deployment("api", 4, "3Gi", ""),
            budget("api", "maxUnavailable: 1"),
        ]
    };
    let tight = analyse(&on(2));
    assert_eq!(drains(&tight, "completes"), json!([false, false]));
    assert_eq!(drains(&tight, "pending"), json!([1, 1]));
    assert_eq!(
        tight["cluster"]["drains"],
        "2 of 2 nodes cannot be drained."
    );
    assert!(blocked(&on(2))[0].contains("halfway"));

    assert_eq!(
        drains(&analyse(&on(3)), "completes"),
        json!([true, true, true])
    );
    assert!(blocked(&on(3)).is_empty());
}

#[test]
fn a_cordoned_node_still_counts_for_topology_spread() {
    let pending = |policy: &str| {
        let spread = format!(
            "      topologySpreadConstraints: [{{topologyKey: kubernetes.io/hostname, maxSkew: 1, \
             whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: {policy}, \
             labelSelector: {{matchLabels: {{app: api}}}}}}]\n"
        );
        let report = analyse(&[
            pool("core", "count: 2"),
            deployment("api", 2, "1Gi", &spread),
            budget("api", "maxUnavailable: 1"),
        ]);
        drains(&report, "pending")
    };
    assert_eq!(pending("Ignore"), json!([1, 1]));
    assert_eq!(pending("Honor"), json!([0, 0]));
}

#[test]
fn two_billion_pods_on_a_node_are_drained_in_few_steps() {
    let report = analyse(&[
        pool("core", "count: 2"),
        deployment("api", 2_000_000_000, "1Mi", "      nodeName: core-1\n"),
        budget("api", "maxUnavailable: 1"),
    ]);
    assert_eq!(report["nodes"][0]["pods"], 2_000_000_000_u64);
    assert_eq!(drains(&report, "completes"), json!([true, true]));
}

const URGENT: &str = "      priorityClassName: urgent\n";

fn preemption(report: &Value) -> &Value {
    &list(&report["workloads"]).last().unwrap()["placement"]["preemption"]
}

#[test]
fn a_pending_pod_names_its_victims_and_the_counts_stay() {
    let report = analyse(&[
        pool("core", ""),
        class("urgent", 1000, ""),
        deployment("batch", 4, "2Gi", ""),
        deployment("web", 1, "3Gi", URGENT),
    ]);
    assert_eq!(
        preemption(&report)["victims"],
        json!([{"workload": "Deployment/default/batch", "node": "core-1", "pods": 2}])
    );
    assert_eq!(report["workloads"][0]["placement"]["scheduled"], 4);
    assert_eq!(report["workloads"][1]["placement"]["pending"], 1);
    let message = text(&findings(&report, "unschedulable")[0]["message"]);
    assert!(message.ends_with("by evicting 2 pods of batch on core-1."));
}

#[test]
fn preemption_spares_pods_under_a_budget_while_it_can() {
    let victim = |more: &[String]| {
        let mut parts = vec![pool("core", ""), class("urgent", 1000, "")];
        parts.extend_from_slice(more);
        parts.push(deployment("web", 1, "4Gi", URGENT));
        let report = analyse(&parts);
        let preemption = preemption(&report);
        let breaks_budget = text(&preemption["message"]).contains("breaks a disruption budget");
        (preemption["victims"][0]["workload"].clone(), breaks_budget)
    };
    let batch = deployment("batch", 1, "4Gi", "");
    let (api, closed) = (
        deployment("api", 1, "4Gi", ""),
        budget("api", "minAvailable: 1"),
    );
    let id = |name: &str| json!(format!("Deployment/default/{name}"));
    assert_eq!(victim(&[batch.clone(), api.clone()]), (id("api"), false));
    assert_eq!(victim(&[batch, api, closed.clone()]), (id("batch"), false));
    assert_eq!(
        victim(&[deployment("api", 1, "8Gi", ""), closed]),
        (id("api"), true)
    );
}

#[test]
fn a_pod_that_may_not_or_cannot_preempt_says_so() {
    let with = |class: String| {
        let batch = deployment("batch", 4, "2Gi", "");
        let report = analyse(&[
            pool("core", ""),
            class,
            batch,
            deployment("web", 1, "3Gi", URGENT),
        ]);
        preemption(&report).clone()
    };
    let never = with(class("urgent", 1000, "preemptionPolicy: Never\n"));
    assert_eq!(never["victims"], json!([]));
    assert!(text(&never["message"]).contains("they evict nothing"));
    assert!(text(&with(class("other", 1, ""))["message"]).contains("add the PriorityClass urgent"));
    assert_eq!(with(class("urgent", 0, "")), Value::Null);
}

#[test]
fn a_node_that_is_not_ready_takes_no_pod() {
    let node = |name: &str, ready: &str| {
        format!(
            "apiVersion: v1\nkind: Node\nmetadata: {{name: {name}}}\nstatus:\n  \
             allocatable: {{cpu: 4, memory: 8Gi, pods: 110}}\n  \
             conditions: [{{type: Ready, status: \"{ready}\"}}]\n"
        )
    };
    let parts = [node("a", "False"), node("b", "Unknown"), node("c", "True")];
    let report = analyse(&[parts.join("---\n"), deployment("api", 3, "1Gi", "")]);
    let state = |node: &Value| json!([node["ready"], node["pods"]]);
    let states: Value = list(&report["nodes"]).iter().map(state).collect();
    assert_eq!(states, json!([[false, 0], [false, 0], [true, 3]]));
}

#[test]
fn the_report_holds_the_nodes_needed_and_the_remedies() {
    let report = analyse(&[pool("core", "count: 2"), deployment("api", 7, "3Gi", "")]);
    let needed = |scenario: &str| {
        let mut all = list(&report["cluster"]["headroom"]).iter();
        all.find(|it| it["scenario"] == scenario).unwrap()["nodesNeeded"]["pools"].clone()
    };
    assert_eq!(needed("rest"), json!([{"name": "core", "nodes": 4}]));
    assert_eq!(needed("nodeLoss"), json!([{"name": "core", "nodes": 5}]));
    let remedies = list(&report["workloads"][0]["placement"]["remedies"]);
    assert_eq!(
        remedies[0]["fix"]["title"],
        "Lower the memory request to 2Gi"
    );
    assert_eq!(remedies[1]["message"], "Add 2 nodes to core.");
}

fn with_tainted_pool(workload: String) -> [String; 3] {
    let batch = pool("batch", "taints: 'spot=true:NoSchedule'");
    [pool("core", ""), batch, workload]
}

#[test]
fn a_toleration_is_written_in_the_style_of_the_file() {
    let block = "      - key: spot\n        value: \"true\"\n        effect: NoSchedule\n";
    let flow = "{key: spot, value: \"true\", effect: NoSchedule}";
    for (before, after) in [
        ("", format!("      tolerations:\n{block}")),
        (
            "      tolerations:\n",
            format!("      tolerations:\n{block}"),
        ),
        (
            "      tolerations: [] # none\n",
            format!("      tolerations: # none\n{block}"),
        ),
        (
            "      tolerations:\n      - key: a # why\n",
            format!("      tolerations:\n      - key: a # why\n{block}"),
        ),
        (
            "      tolerations:\n        - {key: a}\n",
            format!("      tolerations:\n        - {{key: a}}\n        - {flow}\n"),
        ),
        (
            "      tolerations: [{key: a}]\n",
            format!("      tolerations: [{{key: a}}, {flow}]\n"),
        ),
    ] {
        let parts = with_tainted_pool(deployment("api", 2, "5Gi", before));
        let (title, fixed) = fixes(&parts, "unschedulable").remove(0);
        assert_eq!(title, "Tolerate the taints of batch");
        assert_eq!(
            fixed,
            with_tainted_pool(deployment("api", 2, "5Gi", &after)).join("---\n")
        );
        assert!(findings(&report(&fixed), "unschedulable").is_empty());
    }
}

#[test]
fn a_toleration_follows_wider_indentation_and_json() {
    let head = "apiVersion: v1\nkind: Pod\nmetadata:\n    name: api\nspec:\n    containers:\n";
    let wide = format!("{head}        - name: app\n          image: app\n");
    let tainted = pool("batch", "taints: 'gpu:NoSchedule'");
    let fixed = |pod: String| fixes(&[tainted.clone(), pod], "unschedulable").remove(0).1;
    assert!(fixed(wide.clone()).ends_with(
        "    tolerations:\n        - key: gpu\n          operator: Exists\n          effect: NoSchedule\n"
    ));

    let pod: Value = serde_yaml::from_str(&wide).unwrap();
    let fixed = fixed(serde_json::to_string_pretty(&pod).unwrap());
    assert!(fixed.contains("],\n    \"tolerations\": ["), "{fixed}");
    let pod: Value = serde_json::from_str(fixed.split_once("---\n").unwrap().1).unwrap();
    assert_eq!(pod["spec"]["tolerations"][0]["key"], "gpu");
}

#[test]
fn a_constraint_that_is_in_the_way_has_a_fix() {
    let spread = "      topologySpreadConstraints:\n      - topologyKey: rack\n        maxSkew: 1\n        \
        whenUnsatisfiable: DoNotSchedule\n";
    for (pod, wanted) in [
        (
            "      nodeSelector:\n        disk: ssd\n",
            "Drop the node selector",
        ),
        (spread, "Spread with ScheduleAnyway"),
    ] {
        let parts = [pool("core", ""), deployment("api", 2, "1Gi", pod)];
        let (title, fixed) = fixes(&parts, "unschedulable").remove(0);
        assert_eq!(title, wanted);
        assert_eq!(report(&fixed)["findings"], json!([]));
    }
}

#[test]
fn a_fix_that_would_leave_pods_pending_says_so() {
    let partly = with_tainted_pool(deployment("api", 3, "5Gi", ""));
    assert_eq!(
        titles(&partly, "unschedulable")[0],
        "Tolerate the taints of batch (leaves 1 pod Pending)"
    );

    let quota =
        "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: q}\nspec: {hard: {pods: 1}}\n";
    let held_back = [
        pool("core", ""),
        quota.to_owned(),
        deployment("api", 3, "5Gi", ""),
    ];
    assert!(titles(&held_back, "quota-exceeded")[0].ends_with("(leaves 2 pods Pending)"));

    let mistyped = |replicas| [pool("core", ""), deployment("api", replicas, "5000m", "")];
    for (replicas, pending) in [(1, 0), (3, 2)] {
        let (title, fixed) = fixes(&mistyped(replicas), "memory-millibytes").remove(0);
        assert_eq!(
            report(&fixed)["workloads"][0]["placement"]["pending"],
            pending
        );
        assert_eq!(
            title.ends_with("(leaves 2 pods Pending)"),
            pending == 2,
            "{title}"
        );
    }
}

#[test]
fn a_critical_daemonset_preempts_on_each_of_its_nodes() {
    let agent = deployment(
        "agent",
        1,
        "1Gi",
        "      priorityClassName: system-node-critical\n",
    );
    let report = analyse(&[
        pool("core", "count: 2"),
        deployment("batch", 2, "8Gi", ""),
        agent
            .replace("Deployment", "DaemonSet")
            .replace("  replicas: 1\n", ""),
    ]);
    let victims = list(&preemption(&report)["victims"]).iter();
    let nodes: Vec<&str> = victims.map(|it| text(&it["node"])).collect();
    assert_eq!(nodes, ["core-1", "core-2"]);
}

#[test]
fn a_drained_pod_stays_in_the_zone_of_its_disk() {
    let claim = "  volumeClaimTemplates:\n  - metadata: {name: data}\n    \
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}\n";
    let set = deployment("api", 2, "1Gi", claim).replace("Deployment", "StatefulSet");
    let parts = [
        pool("core", "count: 2, zones: 2"),
        set,
        budget("api", "maxUnavailable: 1"),
    ];
    assert_eq!(drains(&analyse(&parts), "pending"), json!([1, 1]));
}

fn printed(case: &str, format: &str) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_podfit"))
        .args([&format!("tests/cases/nodes/{case}.yaml"), "-o", format])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output();
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    let words = text.split([' ', '|', '`']).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn text_and_markdown_show_each_node_its_drain_and_the_nodes_needed() {
    for format in ["text", "markdown"] {
        let text = printed("drain", format) + &printed("preemption", format);
        for wanted in [
            "core-1 core 1 of 110 0.25 of 4 (6%) 2Gi of 8Gi (25%) 25% ▲ blocked",
            "core-2 ▲ It hangs: db allows no eviction.",
            "Any one node is lost ✔ Everything schedules 2 in core",
            "\nWith priority 1000, 1 of them would get a node by evicting 2 pods of batch",
            "- Add 1 node to core",
        ] {
            assert!(text.contains(wanted), "{wanted} is not in {text}");
        }
    }
}

#[test]
fn a_large_cluster_goes_without_the_searches() {
    let report = analyse(&[pool("core", "count: 2"), deployment("api", 5000, "1Gi", "")]);
    assert_eq!(report["cluster"]["headroom"][0]["nodesNeeded"], Value::Null);
    assert_eq!(report["workloads"][0]["placement"]["remedies"], Value::Null);
}

#[test]
fn a_shared_link_keeps_budgets_and_priorities() {
    let described = include_str!("../kubectl-output/describe-others.txt");
    let drain = include_str!("../cases/nodes/drain.yaml");
    let preemption = include_str!("../cases/nodes/preemption.yaml");
    let dumped =
        budget("api", "maxUnavailable: 1") + "status: {expectedPods: 3, currentHealthy: 2}\n";
    for input in [
        described,
        drain,
        preemption,
        &dumped,
        &drain.replace("minAvailable: 2", "minAvailable: 75%"),
    ] {
        for rename in [false, true] {
            let is_faithful = podfit::share(&[podfit::Source::new("input", input)], rename);
            assert_eq!(is_faithful, Some(true), "{input}");
        }
    }
}

#[test]
fn pods_are_preempted_as_the_real_scheduler_did() {
    for case in cases("preemption") {
        let report = report(&case.input);
        let mut workloads = list(&report["workloads"]).iter();
        let preemptor = workloads.find(|it| it["id"] == case.expected["id"]);
        let placement = &preemptor.unwrap()["placement"];
        let outcome = |pending: &Value, preemption: &Value| {
            let mut victims: Vec<_> = list(&preemption["victims"])
                .iter()
                .map(|it| format!("{} {} {}", it["workload"], it["node"], it["pods"]))
                .collect();
            victims.sort();
            (pending.clone(), preemption["placed"].clone(), victims)
        };
        assert_eq!(
            outcome(&placement["pending"], &placement["preemption"]),
            outcome(&case.expected["pending"], &case.expected),
            "{}",
            case.name
        );
    }
}
