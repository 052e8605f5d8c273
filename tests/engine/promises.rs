//! What programs rely on. These lists only ever grow.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use podfit::{
    Finding, Language, ParseQuantityError, Quantity, Report, Settings, Severity, Source, analyze,
};
use serde_json::Value;

use crate::support::{cases, report};

const RULES: &str = "syntax unrendered-template input-limit duplicate-key duplicate-object unknown-kind quantity-invalid \
    memory-millibytes memory-no-suffix cpu-wrong-suffix memory-decimal-suffix cpu-no-suffix memory-fractional \
    request-above-limit misplaced-resources invalid version-dependent missing-request missing-memory-limit almost-guaranteed limit-ratio \
    limitrange-violation quota-must-specify quota-exceeded quota-blocks-rollout quota-slows-rollout \
    quota-caps-autoscaler namespace-unset unschedulable memory-overcommit node-loss drain-blocked daemonset-misses-nodes \
    toleration-without-selector hpa-missing-request heap-above-limit heap-invalid emptydir-memory cpu-throttling \
    unknown-rule no-input not-counted render-failed";

/// The objects whose keys come from the input: resources, quota keys, the scheduler's sentences.
const MAPS: &str = "steady max peak draining requests limits perReplica used suggestedQuota hard defaultRequests \
    defaultLimits fromDefaults allocatable capacity reserved eviction reasons freed now measured containers.suggested";

fn podfit(arguments: &[&str]) -> std::process::Output {
    Command::new(env!("CARGO_BIN_EXE_podfit"))
        .args(arguments)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap()
}

#[test]
fn the_public_items_keep_their_shapes() {
    let mut settings = Settings::default();
    (settings.namespace, settings.language, settings.ignore) = (
        Some("shop".into()),
        Language::French,
        vec!["missing-memory-limit".to_owned()],
    );
    let report: Report = analyze(
        &[Source::new(
            "a.yaml",
            "resources: {requests: {cpu: 1, memory: 1G}}",
        )],
        &settings,
    );
    let finding @ Finding {
        rule,
        severity,
        workload,
        file,
        line,
        ..
    } = &report.findings[0];
    assert_eq!(
        (rule.as_str(), *severity, file.as_deref(), *line),
        (
            "memory-decimal-suffix",
            Severity::Warning,
            Some("a.yaml"),
            Some(1)
        )
    );
    assert!(
        report.complete
            && workload.as_ref().is_some_and(|id| id.contains("/shop/"))
            && finding.message().contains("6,9")
    );

    let memory: Quantity = report.total("requests.memory");
    assert_eq!(
        (memory.units(), memory.millis()),
        (1_000_000_000_i128, 1_000_000_000_000_i128)
    );
    assert_eq!(memory.checked_add(memory), memory.checked_mul(2));
    assert_eq!(memory * 2 - memory + Quantity::ZERO, memory);
    assert_eq!("1GB".parse::<Quantity>(), Err(ParseQuantityError::Form));
}

#[test]
fn every_rule_keeps_its_name_and_is_documented() {
    let refusal = String::from_utf8(podfit(&["--ignore", "?"]).stderr).unwrap();
    let offered = refusal
        .split_once("possible values: ")
        .and_then(|(_, rest)| rest.split_once(']'))
        .unwrap()
        .0;
    assert_eq!(
        offered.split(", ").collect::<BTreeSet<_>>(),
        RULES.split_whitespace().collect()
    );
    let manual = include_str!("../../docs/rules.md");
    assert_eq!(
        RULES
            .split_whitespace()
            .find(|rule| !manual.contains(&format!("| `{rule}` |"))),
        None
    );
}

fn note_fields(value: &Value, path: &str, fields: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items
            .iter()
            .for_each(|item| note_fields(item, path, fields)),
        Value::Object(_)
            if MAPS
                .split_whitespace()
                .any(|map| path.ends_with(&format!(".{map}"))) => {}
        Value::Object(object) => {
            for (name, value) in object {
                fields.insert(format!("{path}.{name}"));
                note_fields(value, &format!("{path}.{name}"), fields);
            }
        }
        _ => {}
    }
}

#[test]
fn every_json_field_stays_and_is_documented() {
    let examples = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/static/examples")).unwrap();
    let examples = examples.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
    let inputs = ["cloud", "nodes", "pastes", "runtime"]
        .into_iter()
        .flat_map(cases)
        .map(|case| case.input)
        .chain(examples);
    let review = podfit(&[
        "-o",
        "json",
        "--before",
        "static/examples/change-before.yaml",
        "static/examples/change-after.yaml",
    ]);
    let targets = podfit(&["-o", "json", "tests/cases/projects/alternatives-do-not"]);
    let plan = podfit(&[
        "-o",
        "json",
        "--plan",
        "eks",
        "static/examples/two-pools.yaml",
    ]);
    let mut fields = BTreeSet::new();
    for report in inputs.map(|input| report(&input)).chain(
        [review, targets, plan].map(|output| serde_json::from_slice(&output.stdout).unwrap()),
    ) {
        note_fields(&report, "", &mut fields);
    }
    insta::assert_snapshot!(
        fields
            .iter()
            .map(String::as_str)
            .collect::<Vec<_>>()
            .join("\n")
    );

    let words: BTreeSet<&str> = include_str!("../../docs/report.md")
        .split('`')
        .skip(1)
        .step_by(2)
        .flat_map(|code| code.split(['.', '[', ']']))
        .collect();
    let undocumented: Vec<&String> = fields
        .iter()
        .filter(|field| !words.contains(field.rsplit('.').next().unwrap()))
        .collect();
    assert!(
        undocumented.is_empty(),
        "docs/report.md lacks {undocumented:?}"
    );
}
