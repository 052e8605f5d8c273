//! The suggested policy, in place of any quota, admits everything and lets every rollout fit.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::generate::{Style, limit_range, quota, workloads, write};
use crate::support::{list, quantity, report, rules, seeded};

fn is_admitted(report: &Value) -> bool {
    list(&report["workloads"])
        .iter()
        .all(|workload| workload["admission"]["refusedBy"].is_null())
}

/// The suggested policy, read by another YAML library.
fn policy(report: &Value) -> Vec<Value> {
    let yaml = report["namespaces"][0]["suggestedPolicy"].as_str().unwrap();
    serde_yaml::Deserializer::from_str(yaml)
        .map(|document| Value::deserialize(document).unwrap())
        .filter(|object| !object.is_null())
        .collect()
}

const CASES: u32 = 600;

#[test]
fn the_suggested_policy_admits_its_input_and_lets_it_roll() {
    let skipped = Cell::new(0);
    let inputs = (workloads(false), limit_range(), quota());
    let result = TestRunner::new(seeded(CASES)).run(&inputs, |(workloads, range, quota)| {
        let input: Vec<Value> = range.into_iter().chain(workloads).collect();
        // No quota admits what is invalid, or outside the LimitRange.
        if !is_admitted(&report(&write(&input, Style::Block))) {
            skipped.set(skipped.get() + 1);
            return Ok(());
        }
        check_suggestion(&input, quota)
    });
    result.unwrap();
    let skipped = skipped.get();
    assert!(skipped * 5 < CASES * 2, "{skipped} of {CASES} were skipped");
}

fn check_suggestion(input: &[Value], old_quota: Option<Value>) -> Result<(), TestCaseError> {
    let old_text = write(&[input, old_quota.as_slice()].concat(), Style::Block);
    let suggested = report(&old_text);
    let namespace = &suggested["namespaces"][0];
    let mut policy = policy(&suggested);
    let Some(new_quota) = policy.last() else {
        prop_assert_eq!(&namespace["suggestedQuota"], &json!({}), "{}", old_text);
        return Ok(());
    };
    if let Some(old_quota) = &old_quota {
        for key in old_quota["spec"]["hard"].as_object().unwrap().keys() {
            prop_assert!(
                !new_quota["spec"]["hard"][key].is_null(),
                "{key} is lost in\n{old_text}"
            );
        }
    }
    check_policy(&policy, input, namespace)?;
    // The exact minimum must do as well as the rounded figures.
    policy.last_mut().unwrap()["spec"]["hard"] = namespace["suggestedQuota"].clone();
    check_policy(&policy, input, namespace)
}

fn check_policy(policy: &[Value], input: &[Value], before: &Value) -> Result<(), TestCaseError> {
    let text = write(&[policy, input].concat(), Style::Block);
    let report = report(&text);
    let after = &report["namespaces"][0];
    prop_assert!(is_admitted(&report), "{text}");
    for rule in rules(&report) {
        prop_assert!(
            !rule.starts_with("quota-") && rule != "invalid",
            "{rule} in\n{text}"
        );
    }
    prop_assert!(after["upgrade"] == "fits", "{text}");
    let memory = |namespace: &Value| quantity(&namespace["suggestedQuota"]["requests.memory"]);
    prop_assert_eq!(memory(after), memory(before));
    Ok(())
}

const API: &str = "apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 2
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      containers:
      - {name: a, image: a, resources: {requests: {cpu: 1}, limits: {memory: 1Gi}}}
";

/// The report on `API` beside a quota named `budget`.
fn beside(quota: &str) -> Value {
    report(&format!(
        "{API}---\napiVersion: v1\nkind: ResourceQuota\nmetadata: {{name: budget}}\n{quota}\n"
    ))
}

fn hard(report: &Value) -> &Value {
    &report["namespaces"][0]["suggested"]["hard"]
}

#[test]
fn other_keys_are_kept_and_raised_only_if_the_input_needs_it() {
    let report = beside(
        "spec: {hard: {cpu: 1, secrets: 3, count/replicasets.apps: 1, limits.cpu: 50, count/limitranges: 0}}",
    );
    assert_eq!(
        hard(&report),
        &json!({
            "pods": "5", "cpu": "5", "requests.cpu": "5", "requests.memory": "5Gi",
            "limits.memory": "5Gi", "secrets": "3", "limits.cpu": "50",
            "count/replicasets.apps": "2", "count/limitranges": "1",
        })
    );
    // The key that is kept makes a CPU limit compulsory.
    assert_eq!(
        policy(&report)[0]["spec"]["limits"][0]["default"],
        json!({"cpu": "1", "memory": "512Mi"})
    );
}

#[test]
fn beside_other_pods_no_key_is_added_blind_or_lowered() {
    let busy = beside("spec: {hard: {pods: 40, cpu: 3}}\nstatus: {used: {pods: 6, cpu: 2}}");
    assert_eq!(
        hard(&busy),
        &json!({"pods": "40", "cpu": "8", "requests.cpu": "8"})
    );
    let notes = busy["namespaces"][0]["suggested"]["notes"].to_string();
    assert!(
        notes.contains("limits.memory") && notes.contains("requests.memory"),
        "{notes}"
    );

    let empty = beside("spec: {hard: {pods: 40}}\nstatus: {used: {pods: 0}}");
    assert_eq!(hard(&empty)["limits.memory"], "5Gi");
}

#[test]
fn a_scoped_quota_is_never_replaced() {
    let report = beside("spec: {hard: {pods: 0}, scopes: [BestEffort]}");
    assert_eq!(
        policy(&report).last().unwrap()["metadata"]["name"],
        "budget-2"
    );
}

const BARE: &str = "apiVersion: v1\nkind: Pod\nmetadata: {name: p, namespace: 'no'}\nspec:\n  containers: [{name: a, image: a}, {name: b, image: b}]\n";

#[test]
fn bare_containers_are_counted_at_the_defaults_that_come_with_the_quota() {
    let report = report(BARE);
    insta::assert_snapshot!(report["namespaces"][0]["suggestedPolicy"].as_str().unwrap(), @r#"
    apiVersion: v1
    kind: LimitRange
    metadata:
      name: defaults
      namespace: "no"
    spec:
      limits:
      - type: Container
        defaultRequest:
          cpu: 100m
          memory: 128Mi
    ---
    apiVersion: v1
    kind: ResourceQuota
    metadata:
      name: budget
      namespace: "no"
    spec:
      hard:
        pods: "2"
        requests.cpu: 400m
        requests.memory: 512Mi
    "#);
}

#[test]
fn a_default_gives_way_to_pod_level_resources() {
    let report = report(&format!(
        "{BARE}  resources: {{requests: {{cpu: 100m, memory: 16Mi}}}}\n"
    ));
    assert_eq!(
        policy(&report)[0]["spec"]["limits"][0]["defaultRequest"],
        json!({"cpu": "50m", "memory": "0"})
    );
}
