//! `--only-new`, and why an exit code is 1.

use super::{CHART, OVERLAYS, POD, QUOTA, Repository, broken};

const ONLY_NEW: &str = ". --before .old --only-new";

#[test]
fn a_review_that_fails_shows_why() {
    let folder = Repository::new("unchanged", &[("api.yaml", &broken("api"))]);
    folder.keep_as_old();
    for format in ["text", "markdown"] {
        let run = folder.run(&format!(". --before .old -o {format}"));
        run.shows(
            1,
            &[
                "Nothing changes",
                "Findings that fail the check",
                "api.yaml:10",
            ],
        );
    }
}

#[test]
fn a_format_without_findings_tells_of_a_warning_that_fails() {
    let folder = Repository::new("csv", &[("api.yaml", &POD.replace("128Mi", "128M"))]);
    folder
        .run(". -o csv --fail-on warning")
        .shows(1, &["api.yaml:10", "(memory-decimal-suffix)"]);
}

#[test]
fn a_finding_that_moves_is_not_new_and_another_like_it_is() {
    let folder = Repository::new("moved", &[("api.yaml", &broken("api"))]);
    folder.keep_as_old();
    folder.write(
        "api.yaml",
        &format!("# moved\n{}", broken("api").replace("128m", "200m")),
    );
    folder
        .run(ONLY_NEW)
        .shows(0, &["1 finding was there before"]);

    folder.write("a.yaml", &broken("db"));
    let run = folder.run(ONLY_NEW);
    run.shows(1, &["New findings that fail the check", "a.yaml:10"]);
    assert!(!run.out.contains("api.yaml"), "{}", run.out);
    let findings = &folder.report(ONLY_NEW)["findings"];
    assert_eq!([&findings[0]["new"], &findings[1]["new"]], [true, false]);
    folder.run(". --only-new").shows(2, &["--before"]);
}

#[test]
fn of_two_findings_with_the_same_words_the_one_in_the_new_file_is_new() {
    let folder = Repository::new("same-words", &[("b.yaml", "kind: [\n")]);
    folder.keep_as_old();
    folder.write("a.yaml", "kind: [\n");
    let issues = folder.run(&format!("{ONLY_NEW} -o gitlab")).json();
    assert_eq!(issues.as_array().unwrap().len(), 1);
    assert_eq!(issues[0]["location"]["path"], "a.yaml");
}

#[test]
fn an_empty_older_version_makes_everything_new() {
    let folder = Repository::new(
        "first",
        &[("api.yaml", &broken("api")), (".old/README", "")],
    );
    folder.run(ONLY_NEW).shows(1, &["api.yaml:10"]);
}

#[test]
fn each_alternative_is_held_against_its_own_older_version() {
    let folder = Repository::new("alternatives", &OVERLAYS);
    folder.write("base/pod.yaml", &broken("api"));
    folder.keep_as_old();
    folder.run(ONLY_NEW).shows(0, &[]);

    folder.write("prod/kustomization.yaml", "resources: [../base, db.yaml]\n");
    folder.write("prod/db.yaml", &broken("db"));
    let run = folder.run(&format!("{ONLY_NEW} -o github"));
    run.shows(1, &["::error file=prod/db.yaml,line=10"]);
    assert!(!run.out.contains("base/pod.yaml"), "{}", run.out);
}

#[test]
fn a_change_to_values_or_house_rules_alone_is_seen() {
    let folder = Repository::new("twins", &CHART);
    folder.write(
        ".podfit.yaml",
        "values: [prod.yaml]\nrules: [policy/quota.yaml]\n",
    );
    folder.write("prod.yaml", "replicas: 2\n");
    folder.write("more.yaml", "memory: 128Mi\n");
    folder.write("policy/quota.yaml", QUOTA);
    folder.keep_as_old();
    let call = "chart -f more.yaml --before .old/chart --only-new";
    folder.run(call).shows(0, &["Nothing changes"]);

    for (file, text, rule) in [
        ("prod.yaml", "replicas: 20\n", "quota-exceeded"),
        ("more.yaml", "memory: 128m\n", "memory-millibytes"),
        (
            "policy/quota.yaml",
            &QUOTA.replace("1Gi", "256Mi"),
            "quota-blocks-rollout",
        ),
    ] {
        let old = folder.read(file);
        folder.write(file, text);
        folder.run(call).shows(1, &[rule]);
        folder.write(file, &old);
    }
}

#[test]
fn a_values_file_that_the_older_checkout_lacks_is_new_unless_that_is_a_partial_copy() {
    let folder = Repository::new("new-values", &CHART);
    folder.keep_as_old();
    folder.write("prod.yaml", "memory: 128m\n");
    let call = "chart -f prod.yaml --before .old/chart --only-new";
    folder.run(call).shows(0, &["Nothing changes"]);
    folder.write(".old/.git", "gitdir: elsewhere\n");
    folder.run(call).shows(1, &["prod.yaml:1"]);
}

#[test]
fn a_copy_under_another_name_has_its_own_values_and_the_same_exclusions() {
    let folder = Repository::new("renamed", &[]);
    for copy in ["old", "new"] {
        for (path, text) in CHART {
            folder.write(&format!("{copy}/{path}"), text);
        }
        folder.write(&format!("{copy}/prod.yaml"), "replicas: 2\n");
        folder.write(&format!("{copy}/drafts/a.yaml"), POD);
    }
    let settings = "charts: [{path: chart, values: [prod.yaml]}]\nexclude: [/drafts]\n";
    folder.write("new/.podfit.yaml", settings);
    let call = "new --config new/.podfit.yaml --before old --only-new";
    folder.run(call).shows(0, &["Nothing changes"]);
    folder.write("new/prod.yaml", "replicas: 2\nmemory: 128m\n");
    folder.run(call).shows(1, &["new/prod.yaml:2"]);
}
