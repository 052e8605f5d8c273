//! The suggested policy, in place of any quota, admits everything and lets every rollout fit.

use proptest::prelude::*;
use serde::Deserialize;
use serde_json::Value;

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

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_suggested_policy_admits_its_input_and_lets_it_roll(workloads in workloads(false), range in limit_range(), quota in quota()) {
        let input: Vec<Value> = range.into_iter().chain(workloads).collect();
        // Keep every generated case in play: what no policy could admit is simply not this property's business.
        if !is_admitted(&report(&write(&input, Style::Block))) {
            return Ok(());
        }
        let first = report(&write(&[input.clone(), quota.into_iter().collect()].concat(), Style::Block));
        let mut policy = policy(&first);
        for is_exact in [false, true] {
            if let Some(quota) = policy.last_mut().filter(|_| is_exact) {
                quota["spec"]["hard"] = first["namespaces"][0]["suggestedQuota"].clone();
            }
            let text = write(&[policy.clone(), input.clone()].concat(), Style::Block);
            let second = report(&text);
            prop_assert!(is_admitted(&second), "{text}");
            prop_assert!(!rules(&second).iter().any(|rule| rule.starts_with("quota-") || *rule == "invalid"), "{:?} in\n{text}", rules(&second));
            prop_assert!(policy.is_empty() || second["namespaces"][0]["upgrade"] == "fits", "{text}");
            prop_assert_eq!(quantity(&second["namespaces"][0]["suggestedQuota"]["requests.memory"]), quantity(&first["namespaces"][0]["suggestedQuota"]["requests.memory"]));
        }
    }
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
        serde_json::json!({"cpu": "50m", "memory": "0"})
    );
}
