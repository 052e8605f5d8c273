//! A `podfit/ignore` that names no rule, and so ignores less than it is meant to.

use crate::engine::facts::Facts;
use crate::engine::rules::{self, Findings, Rule, Severity};
use crate::text::{Language, nearest};

pub const RULE: Rule = Rule {
    name: "unknown-rule",
    severity: Severity::Warning,
    check,
    title: Language::unknown_rule_title,
    explanation: Language::unknown_rule_explanation,
    example: "\
apiVersion: v1
kind: Pod
metadata:
  name: web
  annotations:
    podfit/ignore: missing-requests
spec:
  containers:
    - name: app
      image: app:1
",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for ignore in &facts.reading.inventory.ignores {
        for name in ignore.rules().filter(|name| rules::named(name).is_none()) {
            let known: Vec<&str> = rules::all().map(|rule| rule.name).collect();
            let message = language.unknown_rule_found(name, nearest(name, &known));
            findings.add(ignore.text.span, None, message);
        }
    }
}
