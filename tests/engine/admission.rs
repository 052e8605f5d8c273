//! What no recording can show: live quotas, dumps, house rules, and the verdict's words.

use podfit::Source;
use serde_json::json;

use crate::support::{report, report_of, rules};

fn deployment(metadata: &str, replicas: u64) -> String {
    format!(
        "---\napiVersion: apps/v1\nkind: Deployment\nmetadata: {{{metadata}}}\nspec:\n  replicas: {replicas}\n  selector: {{matchLabels: {{app: api}}}}\n  template:\n    \
        metadata: {{labels: {{app: api}}}}\n    spec:\n      containers: [{{name: app, image: app, resources: {{requests: {{cpu: 100m, memory: 256Mi}}, limits: {{memory: 512Mi}}}}}}]\n"
    )
}

fn quota(rest: &str) -> String {
    format!("---\napiVersion: v1\nkind: ResourceQuota\nmetadata: {{name: budget}}\n{rest}\n")
}

fn verdict(quota_fields: &str, workload: &str) -> String {
    report(&(quota(quota_fields) + workload))["namespaces"][0]["verdict"]["message"]
        .as_str()
        .unwrap()
        .to_owned()
}

#[test]
fn the_verdict_says_the_worst_that_happens_and_by_how_much() {
    let under = |hard: &str| {
        verdict(
            &format!("spec: {{hard: {{requests.memory: {hard}}}}}"),
            &deployment("name: api", 3),
        )
    };
    assert_eq!(
        under("684Mi"),
        "Only 2 of 3 api pods start: requests.memory is 84Mi short."
    );
    assert_eq!(
        under("800Mi"),
        "It starts, but the next rollout of api gets stuck: requests.memory is 224Mi short."
    );
    assert_eq!(
        under("1Gi"),
        "It starts, but a rollout of api is slow: requests.memory is 512Mi short."
    );
    assert_eq!(
        under("2Gi"),
        "Fits. The tightest key is requests.memory, with 512Mi to spare during a rollout."
    );
}

#[test]
fn a_quota_that_no_workload_falls_under_never_fits() {
    for spec in [
        "spec: {hard: {pods: 1}, scopes: [BestEffort]}",
        "spec: {hard: {services: 1}}",
    ] {
        let report = report(&(quota(spec) + &deployment("name: api", 3)));
        assert_eq!(
            [
                &report["namespaces"][0]["upgrade"],
                &report["workloads"][0]["rollout"]
            ],
            [&json!(null); 2]
        );
        assert_eq!(report["namespaces"][0]["verdict"]["tone"], "neutral");
    }
}

#[test]
fn a_manifest_comes_on_top_of_a_live_quota_but_a_dump_is_in_it() {
    let live = "spec: {hard: {pods: 6}}\nstatus: {used: {pods: 4}}";
    assert_eq!(
        verdict(live, &deployment("name: api", 3)),
        "Only 2 of 3 api pods start: pods is 1 short."
    );
    let report = report(&(quota(live) + &deployment("name: api, uid: abc", 3)));
    assert_eq!(report["workloads"][0]["admission"]["admitted"], 3);
    assert_eq!(
        report["namespaces"][0]["quotas"][0]["used"],
        json!({"pods": "4"})
    );
}

#[test]
fn pods_count_once_with_their_deployment_and_show_what_was_injected() {
    let pod = |name: &str, phase: &str| {
        format!(
            "---\napiVersion: v1\nkind: Pod\nmetadata: {{name: {name}, uid: {name}, ownerReferences: [{{kind: ReplicaSet, name: api-7c9d, controller: true}}]}}\n\
            spec: {{containers: [{{name: app, image: app}}, {{name: mesh, image: mesh, resources: {{requests: {{cpu: 50m}}}}}}]}}\nstatus: {{phase: {phase}}}\n"
        )
    };
    let report = report(
        &[
            deployment("name: api, uid: abc", 2),
            pod("a", "Running"),
            pod("b", "Running"),
            pod("c", "Failed"),
        ]
        .concat(),
    );
    assert_eq!(
        [
            &report["totals"]["steady"]["pods"],
            &report["totals"]["steady"]["requests.cpu"]
        ],
        ["2", "300m"]
    );
}

#[test]
fn a_file_of_policies_with_no_namespace_applies_to_whichever_is_pasted() {
    let (rules_file, app) = (
        quota("spec: {hard: {pods: 2}}"),
        deployment("name: api, namespace: shop", 3),
    );
    let apart = report_of(&[Source::new("rules", &rules_file), Source::new("app", &app)]);
    assert_eq!(apart["workloads"][0]["admission"]["admitted"], 2);
    assert_eq!(
        report(&(rules_file + &app))["workloads"][0]["admission"]["admitted"],
        3
    );
}

#[test]
fn two_billion_replicas_are_multiplied() {
    let report = report(
        &(quota("spec: {hard: {requests.cpu: 1M}}") + &deployment("name: api", 2_000_000_000)),
    );
    assert_eq!(report["workloads"][0]["admission"]["admitted"], 10_000_000);
    assert_eq!(
        report["workloads"][0]["replicas"]["draining"],
        4_000_000_000_u64
    );
}

#[test]
fn one_cause_gives_one_finding() {
    let manifest = deployment("name: api", 1);
    assert_eq!(rules(&report(&manifest)), [""; 0]);
    assert_eq!(
        rules(&report(&manifest.replace("512Mi", "512m"))),
        ["memory-millibytes"]
    );
    assert_eq!(
        rules(&report(
            &manifest.replace("256Mi", "256MB").replace("512Mi", "1Gi")
        )),
        ["quantity-invalid"]
    );
    assert_eq!(
        rules(&report(&manifest.replace("resources", "resource"))),
        ["misplaced-resources"]
    );
}

#[test]
fn unread_input_never_fits() {
    let message = verdict(
        "spec: {hard: {pods: 99}}",
        &(deployment("name: api", 3) + "---\na: [\n"),
    );
    assert!(message.ends_with("so this is no verdict yet."), "{message}");
}
