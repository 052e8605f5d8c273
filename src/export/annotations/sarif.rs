//! A SARIF 2.1.0 log.

use serde_json::{Value, json};

use super::Annotation;
use crate::engine::rules::{self, Rule, Severity};
use crate::export::markdown;
use crate::present::rule_page;
use crate::text::{Language, Phrase};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// `notes` say what is not among the annotations.
pub fn log(annotations: &[Annotation], notes: &[Phrase], language: Language) -> String {
    let rules = rules::all().map(|rule| descriptor(rule, language));
    let results = annotations.iter().map(result);
    let notification =
        |note: &Phrase| json!({"level": "note", "message": message(&note.to_string())});
    let log = json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "podfit",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": Value::from_iter(rules),
            }},
            "invocations": [{
                "executionSuccessful": true,
                "toolExecutionNotifications": Value::from_iter(notes.iter().map(notification)),
            }],
            "results": Value::from_iter(results),
        }],
    });
    format!("{log:#}\n")
}

fn descriptor(rule: &Rule, language: Language) -> Value {
    let explanation = (rule.explanation)(language);
    let help = format!(
        "{explanation}\n{}",
        rule_page::how_to_ignore(rule, language)
    );
    let page = markdown::document(&rule_page::blocks(rule, language), language);
    json!({
        "id": rule.name,
        "shortDescription": message(&(rule.title)(language).to_string()),
        "fullDescription": message(&explanation.lines().next().unwrap_or_default().to_string()),
        "help": {"text": help, "markdown": page},
        "defaultConfiguration": {"level": level(rule.severity)},
    })
}

fn result(annotation: &Annotation) -> Value {
    let Annotation {
        finding,
        place,
        fingerprint,
        ..
    } = annotation;
    let mut location = json!({"physicalLocation": {
        "artifactLocation": {"uri": uri(&place.path)},
        "region": {"startLine": place.line},
    }});
    if let Some(workload) = &finding.workload {
        location["logicalLocations"] =
            json!([{"fullyQualifiedName": workload, "kind": "resource"}]);
    }
    json!({
        "ruleId": finding.rule,
        "ruleIndex": rules::all().position(|rule| rule.name == finding.rule),
        "level": level(finding.severity),
        "message": message(&annotation.text()),
        "locations": [location],
        "partialFingerprints": {"podfit/v1": fingerprint},
    })
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "note",
    }
}

/// Even plain text has placeholders in braces, and links as `[text](target)`.
fn message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text
            .replace('\\', "\\\\")
            .replace('[', "\\[")
            .replace(']', "\\]");
    }
    json!({"text": text})
}

/// A relative reference.
fn uri(path: &str) -> String {
    let encoded = |byte: u8| match byte {
        b'-' | b'.' | b'_' | b'~' | b'/' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.bytes().map(encoded).collect()
}
