//! Whatever people paste in place of a clean manifest.

mod compose;
mod definitions;
mod dumps;
mod fragments;
mod helm;
mod kubectl;
mod meshes;
mod operators;
mod own_definitions;
mod placement;
mod wrapped;

use podfit::{Settings, Source, analyze};
use serde_json::Value;

use crate::support::report;

const API: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  replicas: 3
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      containers:
      - name: app
        image: app:1
        resources:
          requests:
            cpu: 100m
            memory: 128Mi
          limits:
            cpu: 500m
            memory: 256Mi
";

/// What [`outline`] gives for [`API`], and for one of its pods.
const THREE_PODS: &str = "3 pods, 300m 384Mi, up to 1500m 768Mi";
const ONE_POD: &str = "1 pods, 100m 128Mi, up to 500m 256Mi";

/// The totals, and then each error's rule and line.
fn outline(text: &str) -> String {
    let report = analyze(&[Source::new("paste", text)], &Settings::default());
    let [pods, cpu, memory, cpu_limit, memory_limit] = [
        "pods",
        "requests.cpu",
        "requests.memory",
        "limits.cpu",
        "limits.memory",
    ]
    .map(|key| report.total(key));
    let at_least = if report.complete { "" } else { "at least " };
    let errors = report
        .findings
        .iter()
        .filter(|finding| finding.severity == podfit::Severity::Error);
    let errors: String = errors
        .map(|error| format!("; {} at {}", error.rule, error.line.unwrap_or(0)))
        .collect();
    format!("{at_least}{pods} pods, {cpu} {memory}, up to {cpu_limit} {memory_limit}{errors}")
}

/// Names every input whose outline is not the expected one.
#[track_caller]
fn check<Text: AsRef<str>>(cases: impl IntoIterator<Item = (Text, &'static str)>) {
    let fault = |(text, expected): (Text, &str)| {
        let got = outline(text.as_ref());
        (got != expected).then(|| format!("{}\n  want {expected}\n  got  {got}\n\n", text.as_ref()))
    };
    let faults: String = cases.into_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults}");
}

/// One field of each item of a list in a report.
fn each(list: &Value, field: &str) -> Vec<String> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item[field].as_str().unwrap().to_owned())
        .collect()
}

fn findings<'a>(report: &'a Value, rule: &str) -> Vec<&'a Value> {
    report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|finding| finding["rule"] == rule)
        .collect()
}

/// The text after the first fix of a rule's first finding.
fn fixed(text: &str, rule: &str) -> String {
    let report = report(text);
    let mut text = text.to_owned();
    for edit in findings(&report, rule)[0]["fixes"][0]["edits"]
        .as_array()
        .unwrap()
        .iter()
        .rev()
    {
        let at = |end: &str| edit[end].as_u64().unwrap() as usize;
        text.replace_range(at("start")..at("end"), edit["text"].as_str().unwrap());
    }
    text
}

fn prefixed(prefix: &str, text: &str) -> String {
    text.lines()
        .map(|line| format!("{prefix}{line}\n"))
        .collect()
}

fn printed(name: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/tests/kubectl-output/{name}.txt",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}
