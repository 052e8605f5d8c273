use super::*;
use crate::{Settings, Source, analyze};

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
    assert!(markdown.starts_with("3 pods ask for"), "{markdown}");
    for line in [
        "| `requests.cpu` | 1.5 | 1.5 | 3 |",
        "| `limits.cpu` | unbounded | unbounded | unbounded |",
        "| `requests.cpu` | 2 | 1.5 | 1.5 | 3 |",
        "| `Deployment/web` | Burstable | 3 | 1.5 | unbounded | 384Mi | 384Mi |",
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
    assert!(export(Format::Markdown, &broken).contains("| `requests.cpu` | ≥ 1.5 |"));
    assert!(export(Format::Csv, &broken).ends_with(",false\r\n"));
    assert!(export(Format::Json, &broken).contains(r#""complete":false"#));
    assert!(export(Format::Policy, &broken).starts_with("# Some of the input could not be read"));
}
