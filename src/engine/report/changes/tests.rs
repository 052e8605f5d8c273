use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::table::Review;
use crate::Source;
use crate::engine::analysis::Analysis;
use crate::engine::input::Input;

const MANIFEST: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 4
  minReadySeconds: 0
  strategy: {type: RollingUpdate}
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      nodeSelector: {disk: ssd}
      initContainers:
      - {name: setup, image: 'setup:1', resources: {requests: {cpu: 10m}}}
      containers:
      - name: app
        image: app:1
        resources: {requests: {cpu: 250m, memory: 256Mi}, limits: {memory: 1Gi}}
      - {name: shipper, image: 'shipper:1', resources: {}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: bounds}
spec: {limits: [{type: PersistentVolumeClaim, max: {storage: 50Gi}}]}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: team}
spec: {hard: {pods: 30, services: 7}}
";

/// Edits that Kubernetes would count. No two touch the same text.
const CHANGES: [(&str, &str); 13] = [
    ("replicas: 4", "replicas: 5"),
    ("minReadySeconds: 0", "minReadySeconds: 30"),
    ("type: RollingUpdate", "type: Recreate"),
    ("disk: ssd", "disk: hdd"),
    ("cpu: 10m", "cpu: 20m"),
    ("memory: 256Mi", "memory: 300Mi"),
    ("limits: {memory: 1Gi}", "limits: {memory: 512Mi}"),
    ("name: shipper", "name: agent"),
    (
        "resources: {}",
        "resources: {limits: {ephemeral-storage: 1Gi}}",
    ),
    ("storage: 50Gi", "storage: 20Gi"),
    ("name: team", "name: other"),
    ("pods: 30", "pods: 31"),
    ("services: 7", "services: 8"),
];

/// Edits that it would not.
const RESPELLINGS: [(&str, &str); 4] = [
    ("cpu: 250m", "cpu: 0.25"),
    ("image: app:1", "image: app:2"),
    ("kind: Deployment", "# A comment.\nkind: Deployment"),
    (
        "metadata: {name: api}",
        "metadata: {name: api, namespace: default}",
    ),
];

fn review(before: &str, after: &str) -> Review {
    let input = Input {
        sources: vec![Source::new("after", after)],
        before: Some(vec![Source::new("before", before)]),
        ..Input::default()
    };
    Analysis::of(&input).report.review.unwrap()
}

fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    let mut text = text.to_owned();
    for (old, new) in edits {
        assert!(text.contains(old), "{old}");
        text = text.replace(old, new);
    }
    text
}

/// The rows and notes after one edit, a line each.
fn told(old: &str, new: &str) -> String {
    let review = review(MANIFEST, &edited(MANIFEST, &[(old, new)]));
    let mut lines: Vec<String> = review
        .notes
        .iter()
        .map(|note| note.message.to_string())
        .collect();
    for row in review.rows {
        lines.push(
            row.iter()
                .map(ToString::to_string)
                .collect::<Vec<_>>()
                .join(" | "),
        );
    }
    lines.join("\n")
}

proptest! {
    #![proptest_config(Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn nothing_changes_is_said_exactly_when_it_is_true(
        changes in proptest::sample::subsequence(&CHANGES[..], 0..=2),
        respellings in proptest::sample::subsequence(&RESPELLINGS[..], 0..=4),
        is_reverted: bool,
    ) {
        let other = edited(&edited(MANIFEST, &changes), &respellings);
        let review = if is_reverted { review(&other, MANIFEST) } else { review(MANIFEST, &other) };
        let says_nothing = review.summary.to_string().starts_with("Nothing changes");
        prop_assert_eq!(says_nothing, changes.is_empty(), "{:?}", review);
        prop_assert_eq!(review.rows.is_empty() && review.notes.is_empty(), changes.is_empty());
    }
}

#[test]
fn a_limit_is_shown_beside_a_container_that_has_none() {
    let halved = told("limits: {memory: 1Gi}", "limits: {memory: 512Mi}");
    assert!(
        halved.contains("api/app | limits.memory | 1Gi | 512Mi"),
        "{halved}"
    );
    let removed = told(", limits: {memory: 1Gi}", "");
    assert!(
        removed.contains("api/app | limits.memory | 1Gi | "),
        "{removed}"
    );
}

#[test]
fn a_removed_quota_and_a_new_strategy_are_shown() {
    let quota = &MANIFEST[MANIFEST.rfind("---").unwrap()..];
    assert!(told(quota, "").contains("ResourceQuota/default/team is removed."));
    let strategy = told("type: RollingUpdate", "type: Recreate");
    assert!(
        strategy.contains("(maxSurge 25%, maxUnavailable 25%) | Recreate"),
        "{strategy}"
    );
}

#[test]
fn a_second_finding_of_one_rule_is_new() {
    let one = edited(MANIFEST, &[("memory: 256Mi", "memory: 256m")]);
    let two = edited(&one, &[("cpu: 10m", "memory: 128m")]);
    let new_ones = |before: &str, after: &str| {
        let notes = review(before, after).notes.into_iter();
        notes
            .filter(|note| {
                note.message
                    .to_string()
                    .starts_with("New memory-millibytes")
            })
            .count()
    };
    assert_eq!(new_ones(&one, &two), 1);
    assert_eq!(new_ones(&one, &one.replace("256m", "300m")), 0);
}

#[test]
fn a_change_with_no_row_is_still_no_nothing() {
    let pool = |count| {
        format!(
            "{MANIFEST}---\napiVersion: podfit/v1\nkind: NodePool\nmetadata: {{name: a}}\n\
             spec: {{cpu: {count}, memory: 64Gi, labels: disk=ssd}}"
        )
    };
    let summary = review(&pool(64), &pool(96)).summary.to_string();
    assert!(summary.contains("other details differ"), "{summary}");
}
