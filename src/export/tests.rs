use super::*;
use crate::engine::analysis::Analysis;
use crate::engine::input::Input;
use crate::{Source, analyze};

const INPUT: &str = "
apiVersion: v1
kind: ResourceQuota
metadata: {name: team}
spec: {hard: {requests.cpu: 2, pods: 10}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - {name: app, image: app, resources: {requests: {cpu: 500m, memory: 128Mi}, limits: {memory: 128Mi}}}
";

fn export(format: Format, input: &str) -> String {
    format.write(
        &analyze(&[Source::new("web.yaml", input)], &Settings::default()),
        Language::English,
    )
}

#[test]
fn markdown_has_the_answer_and_its_figures() {
    let markdown = export(Format::Markdown, INPUT);
    assert!(
        markdown.starts_with("▲ It starts, but a rollout of `web` is slow"),
        "{markdown}"
    );
    for line in [
        "| CPU request | 1.5 | 3 |",
        "| CPU limit | no limit | no limit |",
        "| `requests.cpu` | 1.5 | ▲ 3 | 2 |",
        "| `web` | Burstable | 3 | 1.5 | no limit | 384Mi | 384Mi |",
        "kind: ResourceQuota",
    ] {
        assert!(
            markdown.lines().any(|own| own == line),
            "{line} is not in\n{markdown}"
        );
    }
}

#[test]
fn csv_is_in_cores_and_bytes() {
    let csv = export(Format::Csv, INPUT);
    let [headings, row] = csv.lines().collect::<Vec<_>>()[..] else {
        panic!("{csv}")
    };
    let expected = r#""default","Deployment","web",Burstable,3,3,6,3,0.5,unbounded,134217728,134217728,1.5,unbounded,402653184,402653184,,true"#;
    assert_eq!(
        (row, row.split(',').count()),
        (expected, headings.split(',').count())
    );
}

#[test]
fn the_policies_of_all_namespaces_are_one_valid_file() {
    let two = [
        INPUT,
        &INPUT.replace("{name: web}", "{name: web, namespace: other}"),
    ]
    .join("---");
    let report = analyze(
        &[Source::new("policy.yaml", export(Format::Policy, &two))],
        &Settings::default(),
    );
    assert_eq!(report.findings, []);
    assert_eq!(
        report
            .namespaces
            .iter()
            .map(|namespace| namespace.quotas.len())
            .collect::<Vec<_>>(),
        [1, 1]
    );
}

#[test]
fn every_format_says_when_input_went_unread() {
    let broken = format!("{INPUT}---\na: [");
    assert!(export(Format::Markdown, &broken).contains("| CPU request | ≥ 1.5 |"));
    assert!(export(Format::Csv, &broken).ends_with(",false\r\n"));
    assert!(export(Format::Json, &broken).contains(r#""complete":false"#));
    assert!(export(Format::Policy, &broken).starts_with("# Some of the input could not be read"));
}

#[test]
fn markdown_and_csv_show_what_is_guessed_and_what_is_not_counted() {
    let sources = [
        Source::new("piece.yaml", "resources: {requests: {cpu: 1}}"),
        Source::new("broken.yaml", format!("{INPUT}---\na: [")),
    ];
    let report = analyze(&sources, &Settings::default());
    let markdown = Format::Markdown.write(&report, Language::English);
    for part in [
        "1 document is not counted.",
        "**Not counted**",
        "**Guessed**",
        "`piece.yaml:1`",
    ] {
        assert!(markdown.contains(part), "{part} is not in\n{markdown}");
    }
    let csv = Format::Csv.write(&report, Language::English);
    assert!(csv.contains(r#""","(guessed)","piece.yaml:1: "#), "{csv}");
    assert!(csv.contains(r#""","(not counted)","broken.yaml:"#), "{csv}");
}

#[test]
fn markdown_is_the_answer_on_the_screen() {
    let settings = Settings {
        left_out: vec!["Deployment/default/web".into()],
        ..Settings::default()
    };
    let sources = [Source::new("web.yaml", INPUT)];
    let input = Input {
        sources: sources.to_vec(),
        before: Some(sources.to_vec()),
        settings: settings.clone(),
    };
    let report = Analysis::of(&input).report;
    let answer = Format::Markdown.write(&report, Language::English);
    assert!(
        answer.contains("These figures leave out `web`."),
        "{answer}"
    );
    assert!(!answer.contains("What changes"));
    let changes = Format::Markdown.write_changes(&report, Language::English);
    assert!(changes.starts_with("### What changes"), "{changes}");
}

#[test]
fn a_name_stays_in_its_cell() {
    let markdown = export(
        Format::Markdown,
        &INPUT.replace("{name: web}", "{name: 'a|<b>'}"),
    );
    assert!(markdown.contains("| `a\\|<b>`"), "{markdown}");
}
