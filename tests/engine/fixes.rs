//! Every fix clears its finding, brings no new error, and leaves valid YAML with its comments.

mod rendered;

use proptest::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use crate::generate::{limit_range, quota, style, workloads, write};
use crate::support::{cases, list, report, seeded};

pub fn apply(text: &str, fix: &Value) -> String {
    let mut fixed = text.to_owned();
    for edit in list(&fix["edits"]).iter().rev() {
        let [start, end] = ["start", "end"].map(|field| edit[field].as_u64().unwrap() as usize);
        fixed.replace_range(start..end, edit["text"].as_str().unwrap());
    }
    fixed
}

fn count(report: &Value, like: &Value) -> usize {
    list(&report["findings"])
        .iter()
        .filter(|finding| {
            finding["rule"] == like["rule"] && finding["workload"] == like["workload"]
        })
        .count()
}

fn parses(text: &str) -> bool {
    let as_json = serde_json::Deserializer::from_str(text)
        .into_iter::<Value>()
        .all(|value| value.is_ok());
    as_json
        || serde_yaml::Deserializer::from_str(text)
            .all(|document| serde_yaml::Value::deserialize(document).is_ok())
}

/// Returns how many fixes were tried.
fn check_fixes(text: &str) -> usize {
    let before = report(text);
    let errors = |report: &Value| {
        list(&report["findings"])
            .iter()
            .filter(|finding| finding["severity"] == "error")
            .cloned()
            .collect::<Vec<_>>()
    };
    let mut tried = 0;
    for finding in list(&before["findings"]) {
        for fix in list(&finding["fixes"]) {
            let fixed = apply(text, fix);
            let (after, context) = (
                report(&fixed),
                format!(
                    "{} by {}\n{text}\n=====\n{fixed}",
                    finding["message"], fix["title"]
                ),
            );
            let repeats = |report: &Value| {
                list(&report["findings"])
                    .iter()
                    .filter(|own| own["reasons"] == finding["reasons"])
                    .count()
            };
            let only_uncovers =
                finding["rule"] == "request-above-limit" && repeats(&after) < repeats(&before);
            assert!(
                count(&after, finding) < count(&before, finding) || only_uncovers,
                "not cleared: {context}"
            );
            assert!(parses(&fixed) || !parses(text), "broken: {context}");
            let removes_a_key = list(&fix["edits"]).iter().any(|edit| edit["text"] == "");
            assert!(
                removes_a_key || fixed.matches("# kept").count() == text.matches("# kept").count(),
                "comment lost: {context}"
            );
            // The server stops at a workload's first fault, so mending that may bring its next one
            // to light.
            let was_hidden = |error: &&Value| {
                errors(&before)
                    .iter()
                    .any(|old| old["workload"] == error["workload"] && !old["workload"].is_null())
            };
            let new = errors(&after);
            let new = new
                .iter()
                .filter(|error| !was_hidden(error) && finding["rule"] != "syntax")
                .find(|error| count(&before, error) == 0);
            assert!(
                new.is_none(),
                "new error {}: {context}",
                new.unwrap()["message"]
            );
            tried += 1;
        }
    }
    tried
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn fixes_hold_on_random_namespaces(workloads in workloads(true), range in limit_range(), quota in quota(), style in style()) {
        check_fixes(&write(&range.into_iter().chain(quota).chain(workloads).collect::<Vec<_>>(), style));
    }
}

#[test]
fn fixes_hold_on_the_cases() {
    let groups = [
        "limitrange",
        "pastes",
        "pods",
        "quota",
        "runtime",
        "units",
        "verdicts",
        "yaml",
    ];
    assert!(
        groups
            .into_iter()
            .flat_map(cases)
            .map(|case| check_fixes(&case.input))
            .sum::<usize>()
            > 100
    );
}

/// The container's lines after the first fix of `rule`.
fn fixed(rule: &str, container: &str) -> String {
    let head = "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n  containers:\n";
    let text = format!("{head}{container}");
    let report = report(&text);
    let finding = list(&report["findings"])
        .iter()
        .find(|finding| finding["rule"] == rule)
        .expect(rule);
    assert!(check_fixes(&text) > 0);
    apply(&text, &finding["fixes"][0]).replace(head, "")
}

#[test]
fn a_request_and_its_limit_are_corrected_together_in_their_own_quotes() {
    let container = "  - {name: a, image: a, resources: {requests: {memory: '1GB'}, limits: {memory: 1GB}}} # why\n";
    assert_eq!(
        fixed("quantity-invalid", container),
        container.replace("1GB", "1Gi")
    );
}

#[test]
fn misplaced_keys_gain_their_parent_and_keep_their_comments() {
    let container = "  - name: a\n    requests: # typical\n      cpu: 1 # measured\n    image: a\n    limits: {cpu: 2}\n";
    let moved = "  - name: a\n    resources:\n      requests: # typical\n        cpu: 1 # measured\n      limits: {cpu: 2}\n    image: a\n";
    assert_eq!(fixed("misplaced-resources", container), moved);
}

#[test]
fn a_block_that_lost_its_indentation_moves_into_its_empty_parent() {
    let container =
        "  - name: a\n    image: a\n    resources: # sized\n    limits:\n      cpu: 2\n";
    assert_eq!(
        fixed("misplaced-resources", container),
        "  - name: a\n    image: a\n    resources: # sized\n      limits:\n        cpu: 2\n"
    );
}

#[test]
fn amounts_directly_under_resources_become_requests() {
    let container = "  - name: a\n    image: a\n    resources:\n      cpu: 1\n      memory: 1Gi\n";
    assert_eq!(
        fixed("misplaced-resources", container),
        "  - name: a\n    image: a\n    resources:\n      requests:\n        cpu: 1\n        memory: 1Gi\n"
    );
}

#[test]
fn resources_on_the_pod_spec_or_misspelt_are_mended() {
    assert_eq!(
        fixed(
            "misplaced-resources",
            "  - {name: a, image: a, resource: {limits: {cpu: 2}}}\n"
        ),
        "  - {name: a, image: a, resources: {limits: {cpu: 2}}}\n"
    );
    let on_the_spec = fixed(
        "misplaced-resources",
        "  - name: a\n    image: a\n  limits:\n    cpu: 2\n",
    );
    assert_eq!(
        on_the_spec,
        "  - name: a\n    image: a\n    resources:\n      limits:\n        cpu: 2\n"
    );
}

#[test]
fn making_a_pod_guaranteed_adds_what_is_missing_after_a_block_scalar() {
    let main = "  - {name: a, image: a, resources: {limits: {cpu: 1, memory: 1Gi}}}\n";
    let bare = "  - name: b\n    image: b\n    args:\n    - |\n      sleep 1\n";
    let added = "    resources:\n      requests:\n        cpu: 100m\n        memory: 128Mi\n      limits:\n        cpu: 100m\n        memory: 128Mi\n";
    assert_eq!(
        fixed("almost-guaranteed", &format!("{main}{bare}")),
        format!("{main}{bare}{added}")
    );
}
