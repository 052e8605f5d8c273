//! Every file and document is counted, guessed, known to run no pods, or not counted.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{folder_with, list, report, report_in, rules};

const POD: &str = "apiVersion: v1\nkind: Pod\nmetadata: {name: api}\nspec:\n  containers:\n  - name: app\n    \
    image: app\n    resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 128Mi}}\n";

fn states(report: &Value) -> Vec<&str> {
    list(&report["input"]["coverage"])
        .iter()
        .map(|entry| entry["state"].as_str().unwrap())
        .collect()
}

fn custom(kind: &str, spec: &str) -> String {
    format!("apiVersion: example.org/v1\nkind: {kind}\nmetadata: {{name: a}}\nspec: {spec}\n")
}

#[test]
fn an_unknown_kind_is_judged_by_its_signs() {
    for (kind, spec, state) in [
        ("Record", "{host: a, ttl: 60}", "noPods"),
        ("Broker", "{replicas: 3}", "notCounted"),
        ("Broker", "{image: broker}", "notCounted"),
        ("Broker", "{driver: {memory: 2g}}", "notCounted"),
        ("Broker", "{sets: [{name: a, count: 3}]}", "notCounted"),
        (
            "Broker",
            "{replicas: 3, resources: {requests: {cpu: 1}}}",
            "guessed",
        ),
        (
            "BrokerTemplate",
            "{replicas: 3, resources: {requests: {cpu: 1}}}",
            "noPods",
        ),
    ] {
        let report = report(&custom(kind, spec));
        assert_eq!(states(&report), [state], "{spec}");
        assert_eq!(report["complete"], state != "notCounted");
    }
}

#[test]
fn a_release_says_how_to_get_its_chart() {
    let release = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: cache}\n\
        spec: {source: {repoURL: 'https://charts.example.com', chart: redis, targetRevision: 1.2.3}}\n";
    let alone = report(release);
    let message = alone["findings"][0]["message"].as_str().unwrap();
    assert!(
        message.contains("helm pull redis --repo https://charts.example.com --version 1.2.3"),
        "{message}"
    );

    let tracked = "{name: api, annotations: {argocd.argoproj.io/tracking-id: 'cache:/Pod:a/api'}}";
    assert_eq!(
        report(&format!(
            "{release}---\n{}",
            POD.replace("{name: api}", tracked)
        ))["complete"],
        true
    );
    assert_eq!(report(&format!("{release}---\n{POD}"))["complete"], false);
}

#[test]
fn a_failed_command_leaves_a_gap_wherever_it_stands() {
    let item = POD.replace('\n', "\n  ");
    let dump = format!(
        "apiVersion: v1\nitems:\n- {}\nkind: List\n",
        item.trim_end()
    );
    let error = "Error from server (Forbidden): jobs.batch is forbidden: User \"a\" cannot list resource \"jobs\"\n";
    assert_eq!(report(&dump)["complete"], true);
    for text in [
        format!("{error}{dump}"),
        format!("{dump}{error}"),
        format!("$ kubectl get all\n{error}{dump}"),
    ] {
        let report = report(&text);
        assert_eq!(
            (rules(&report)[0], &report["complete"]),
            ("not-counted", &false.into()),
            "{text}"
        );
        assert_eq!(report["totals"]["steady"]["pods"], "1");
    }
    assert_eq!(
        report(&format!("{}{dump}", error.replace("jobs", "secrets")))["complete"],
        true
    );
}

#[test]
fn an_empty_list_is_an_answer() {
    let report = report("apiVersion: v1\nitems: []\nkind: List\n");
    assert_eq!(
        (rules(&report), &report["complete"]),
        (vec![], &true.into())
    );
}

#[test]
fn a_document_without_a_kind_is_an_error_among_whole_objects() {
    let second = POD.replace("api}", "db}");
    for damaged in [
        second.replace("kind: Pod\n", ""),
        second.replace("apiVersion: v1\nkind: Pod\n", ""),
        "a: 1\n".into(),
    ] {
        let report = report(&format!("{POD}---\n{damaged}"));
        assert_eq!(
            (rules(&report)[0], &report["complete"]),
            ("syntax", &false.into()),
            "{damaged}"
        );
        assert_eq!(report["totals"]["steady"]["pods"], "1");
    }
}

#[test]
fn the_fix_for_joined_objects_parts_all_of_them() {
    let mut text = ["a}", "b}", "c}"]
        .map(|name| POD.replace("api}", name))
        .concat();
    let joined = report(&text);
    for edit in list(&joined["findings"][0]["fixes"][0]["edits"])
        .iter()
        .rev()
    {
        text.insert_str(
            edit["start"].as_u64().unwrap() as usize,
            edit["text"].as_str().unwrap(),
        );
    }
    assert_eq!(report(&text)["totals"]["steady"]["pods"], "3");
}

#[test]
fn a_log_gives_few_findings_and_all_its_lines_are_accounted_for() {
    let report = report(&format!(
        "{POD}---\n{}",
        "{\"level\": \"info\"}\n".repeat(5000)
    ));
    assert_eq!(
        rules(&report)
            .iter()
            .filter(|rule| **rule == "syntax")
            .count(),
        101
    );
    assert_eq!(report["input"]["coverage"][1]["count"], 5000);
}

#[test]
fn a_finding_in_helms_output_names_the_template() {
    let report = report(&format!(
        "---\n# Source: shop/templates/api.yaml\n{}",
        POD.replace("128Mi", "128m")
    ));
    assert!(
        report["findings"][0]["message"]
            .as_str()
            .unwrap()
            .contains("shop/templates/api.yaml")
    );
}

#[test]
fn a_repositorys_other_files_raise_nothing() {
    let folder = folder_with(
        "other-files",
        &[
            ("k8s/api.yaml", POD),
            ("k8s/empty.yaml", ""),
            (
                "tsconfig.json",
                "{\n  // a comment\n  \"include\": [\"src\"],\n}",
            ),
            ("mkdocs.yml", "nav:\n\t- index.md\n"),
            (
                "openapi.yaml",
                "openapi: 3.0.0\nx: {resources: {requests: {cpu: 1}}, replicas: 3}\n",
            ),
            ("grafana.yaml", "apiVersion: 1\ndatasources: [{name: a}]\n"),
            (
                "skaffold.yaml",
                "apiVersion: skaffold/v4\nkind: Config\nbuild: {artifacts: [{image: a}]}\n",
            ),
            ("node_modules/a/compose.yaml", "services: {a: {image: a}}\n"),
        ],
    );
    let report = report_in(&folder, &["."]);
    assert_eq!(
        (&report["complete"], &report["totals"]["steady"]["pods"]),
        (&true.into(), &"1".into())
    );
    assert!(
        list(&report["findings"])
            .iter()
            .all(|finding| finding["file"] == "./k8s/api.yaml"),
        "{report}"
    );
    assert_eq!(states(&report).len(), 7);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_a_dangling_one_is_not_counted() {
    let folder = folder_with("links", &[("real/api.yaml", POD), ("app/notes.txt", "")]);
    let link = |to: &str, at: &str| std::os::unix::fs::symlink(to, folder.join(at)).unwrap();
    link("../real", "app/base");
    link(".", "app/itself");
    let report = report_in(&folder, &["app"]);
    assert_eq!(
        (&report["complete"], &report["totals"]["steady"]["pods"]),
        (&true.into(), &"1".into())
    );

    link("gone.yaml", "app/db.yaml");
    let report = report_in(&folder, &["app"]);
    assert_eq!(
        (rules(&report)[0], &report["findings"][0]["file"]),
        ("not-counted", &"app/db.yaml".into())
    );
}

#[test]
fn an_empty_pipe_is_an_error_even_beside_a_file_but_not_as_the_older_version() {
    let folder = folder_with("empty-pipe", &[("api.yaml", POD)]);
    assert_eq!(
        rules(&report_in(&folder, &["-", "api.yaml"]))[0],
        "no-input"
    );
    assert!(!rules(&report_in(&folder, &["--before", "-", "api.yaml"])).contains(&"no-input"));
}

#[test]
fn a_closed_standard_error_leaves_the_exit_code() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_podfit"));
    let status = command
        .arg("missing.yaml")
        .stdin(Stdio::null())
        .stderr(writer)
        .status()
        .unwrap();
    assert_eq!(status.code(), Some(2));
}
