//! The annotation `podfit/ignore`.

use podfit::Source;
use serde_json::json;

use super::{POD, QUOTA, Repository, broken};
use crate::support::{report, rules};

fn ignoring(names: &str, object: &str) -> String {
    let annotation = format!("metadata:\n  annotations: {{podfit/ignore: \"{names}\"}}\n");
    object.replacen("metadata:\n", &annotation, 1)
}

#[test]
fn it_holds_for_its_own_object_and_rules_only() {
    let quiet = ignoring("syntax, memory-millibytes", &broken("quiet"));
    let other = ignoring("missing-request", &broken("other"));
    let as_item = |object: &str| format!("- {}\n", object.trim_end().replace('\n', "\n  "));
    let list = format!(
        "apiVersion: v1\nkind: List\nitems:\n{}{}",
        as_item(&quiet),
        as_item(&other)
    );
    for input in [format!("{quiet}---\n{other}"), list] {
        let report = report(&input);
        let found = rules(&report)
            .into_iter()
            .filter(|rule| *rule == "memory-millibytes");
        assert_eq!(found.count(), 1);
        assert_eq!(report["findings"][0]["workload"], "Pod/default/other");
        assert_eq!(
            report["ignored"],
            json!([{"rule": "memory-millibytes", "count": 1}])
        );
    }
}

#[test]
fn it_works_on_a_policy_a_release_and_a_pod_template() {
    let release = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata:\n  name: a\n\
        spec: {source: {repoURL: 'https://charts.example.com', chart: redis}}\n";
    let job = "apiVersion: batch/v1\nkind: Job\nmetadata: {name: a}\nspec:\n  template:\n    \
        metadata:\n      labels: {}\n    spec: {restartPolicy: Never, containers: [{name: a, image: a}]}\n";
    let quota = QUOTA.replace("1Gi", "1G");
    for (rule, plain, annotated) in [
        (
            "memory-decimal-suffix",
            &*quota,
            ignoring("memory-decimal-suffix", &quota),
        ),
        ("not-counted", release, ignoring("not-counted", release)),
        (
            "missing-request",
            job,
            job.replace(
                "labels: {}",
                "annotations: {podfit/ignore: missing-request}",
            ),
        ),
    ] {
        assert!(rules(&report(plain)).contains(&rule), "{rule}");
        assert!(!rules(&report(&annotated)).contains(&rule), "{rule}");
    }
    assert_eq!(report(&ignoring("not-counted", release))["complete"], false);
}

#[test]
fn a_name_that_is_no_rule_is_told_at_its_line() {
    let finding = &report(&ignoring("limit-ration", POD))["findings"][0];
    assert_eq!(
        (&finding["rule"], &finding["line"]),
        (&json!("unknown-rule"), &json!(4))
    );
    assert!(
        finding["message"]
            .as_str()
            .unwrap()
            .ends_with("is limit-ratio.")
    );
}

#[test]
fn a_shared_link_keeps_it() {
    let source = Source::new("a.yaml", ignoring("memory-millibytes", &broken("a")));
    for rename in [false, true] {
        let is_faithful = podfit::share(std::slice::from_ref(&source), rename);
        assert_eq!(is_faithful, Some(true));
    }
}

#[test]
fn every_format_counts_what_is_ignored() {
    let (one, two) = (
        ignoring("memory-millibytes", &broken("a")),
        POD.replace("128Mi", "128M"),
    );
    let folder = Repository::new("ignored", &[("a.yaml", &one), ("b.yaml", &two)]);
    for format in [
        "text", "markdown", "csv", "policy", "sarif", "github", "gitlab",
    ] {
        let run = folder.run(&format!(". --ignore memory-decimal-suffix -o {format}"));
        run.shows(0, &["2 findings are ignored"]);
    }
    folder
        .run(". --before b.yaml")
        .shows(0, &["1 finding is ignored: memory-millibytes."]);
}
