//! `-o sarif`, `-o github` and `-o gitlab`.

use std::fs::File;

use serde_json::{Value, json};

use super::{CHART, OVERLAYS, POD, Repository, Run, broken};
use crate::support::list;

/// Each error's `path:line` in the code quality report.
fn errors(folder: &Repository, arguments: &str) -> Vec<String> {
    let issues = folder.run(&format!("{arguments} -o gitlab")).json();
    let errors = list(&issues)
        .iter()
        .filter(|issue| issue["severity"] == "major");
    let place = |at: &Value| format!("{}:{}", at["path"].as_str().unwrap(), at["lines"]["begin"]);
    errors.map(|issue| place(&issue["location"])).collect()
}

#[test]
fn a_sarif_result_has_its_rule_its_help_and_its_line() {
    let folder = Repository::new("sarif", &[("k8s/my api.yaml", &broken("api"))]);
    let run = folder.run(". -o sarif");
    let log = run.json();
    assert_eq!((run.code, &log["version"]), (1, &json!("2.1.0")));
    let result = &log["runs"][0]["results"][0];
    let rule =
        &log["runs"][0]["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
    assert_eq!([&rule["id"], &result["ruleId"]], ["memory-millibytes"; 2]);
    assert!(
        rule["help"]["markdown"]
            .as_str()
            .unwrap()
            .contains("```yaml")
    );
    assert_eq!(
        result["locations"][0]["physicalLocation"],
        json!({"artifactLocation": {"uri": "k8s/my%20api.yaml"}, "region": {"startLine": 10}})
    );
}

#[test]
fn a_fingerprint_outlives_lines_figures_languages_and_neighbours() {
    let twice = broken("api").replace("256Mi", "256m");
    let folder = Repository::new("fingerprints", &[("api.yaml", &twice)]);
    let fingerprints = |arguments: &str| -> Vec<Value> {
        let issues = folder.run(&format!("{arguments} -o gitlab")).json();
        let is_api = |issue: &&Value| {
            issue["location"]["path"] == "api.yaml" && issue["severity"] == "major"
        };
        list(&issues)
            .iter()
            .filter(is_api)
            .map(|issue| issue["fingerprint"].clone())
            .collect()
    };
    let first = fingerprints("api.yaml");
    assert!(first.len() == 2 && first[0] != first[1], "{first:?}");
    folder.write(
        "api.yaml",
        &format!("# moved\n{}", twice.replace("128m", "64m")),
    );
    folder.write("a.yaml", &broken("db"));
    assert_eq!(fingerprints(". --lang zh"), first);
}

#[test]
fn a_finding_is_shown_where_its_value_was_set() {
    let chart = Repository::new("in-values", &CHART);
    chart.write("prod.yaml", "replicas: 2\nmemory: 128m\n");
    assert_eq!(errors(&chart, "./chart -f prod.yaml"), ["prod.yaml:2"]);
    let absolute = format!("{0}/chart -f {0}/prod.yaml", chart.0.display());
    assert_eq!(errors(&chart, &absolute), ["prod.yaml:2"]);

    let overlays = Repository::new("in-base", &OVERLAYS);
    overlays.write("base/pod.yaml", &broken("api"));
    assert_eq!(errors(&overlays, "prod"), ["base/pod.yaml:10"]);
    assert_eq!(errors(&overlays, "."), ["base/pod.yaml:10"]);
    assert_eq!(errors(&overlays.below("prod"), "."), ["base/pod.yaml:10"]);
}

#[cfg(unix)]
#[test]
fn a_finding_in_a_packed_chart_is_shown_at_the_archive() {
    let folder = Repository::new("in-archive", &CHART);
    folder.write("chart/values.yaml", "replicas: 1\nmemory: 128m\n");
    let mut tar = std::process::Command::new("tar");
    assert!(
        tar.args(["-czf", "shop.tgz", "chart"])
            .current_dir(&folder.0)
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(errors(&folder, "shop.tgz"), ["shop.tgz:1"]);
}

#[test]
fn github_gets_annotations_and_a_summary() {
    let folder = Repository::new(
        "github",
        &[("a,b.yaml", &broken("api")), (".summary", "earlier\n")],
    );
    let run = Run::of(
        folder
            .command(". -o github")
            .env("GITHUB_STEP_SUMMARY", ".summary"),
    );
    run.shows(
        1,
        &["::error file=a%2Cb.yaml,line=10,title=podfit (memory-millibytes)::a,b.yaml:10: "],
    );
    assert_eq!(
        folder.read(".summary"),
        format!("earlier\n{}\n", folder.run(". -o markdown").out)
    );

    let input = File::open(folder.0.join("a,b.yaml")).unwrap();
    let piped = Run::of(folder.command("-o github").stdin(input));
    piped.shows(1, &["::error title=podfit (memory-millibytes)::stdin:10: "]);
}

#[test]
fn a_name_stays_text_in_each_format() {
    let name = r#""x\n::error::y %0A [a](https://example.com) {0}""#;
    let folder = Repository::new(
        "as-text",
        &[("a.yaml", &POD.replace(": api", &format!(": {name}")))],
    );
    let commands = folder.run(". -o github").out;
    assert!(commands.contains("%250A"), "{commands}");
    assert!(
        commands
            .lines()
            .all(|line| line.starts_with("::error file=a.yaml")),
        "{commands}"
    );

    let log = folder.run(". -o sarif").json();
    let text = log["runs"][0]["results"][0]["message"]["text"]
        .as_str()
        .unwrap();
    assert!(text.contains(r"\[a\](https://example.com) {{0}}"), "{text}");
    let issues = folder.run(". -o gitlab").json();
    assert!(
        issues[0]["description"]
            .as_str()
            .unwrap()
            .contains("x ::error::y %0A")
    );
}
