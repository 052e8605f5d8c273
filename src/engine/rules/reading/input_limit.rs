//! Input past one of podfit's own bounds.

use crate::engine::facts::Facts;
use crate::engine::model::{Limit, ReadErrorKind};
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "input-limit",
    severity: Severity::Error,
    check,
    title: Language::input_limit_title,
    explanation: Language::input_limit_explanation,
    example: "\
a: &a [x, x, x, x, x, x, x, x, x]
b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a]
c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b]
d: &d [*c, *c, *c, *c, *c, *c, *c, *c, *c]
e: &e [*d, *d, *d, *d, *d, *d, *d, *d, *d]
",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for read_error in &facts.reading.inventory.errors {
        if let ReadErrorKind::Limit(limit) = read_error.kind {
            let most = limit.max() as u64;
            let message = match limit {
                Limit::Size => language.input_limit_size(most / 1_000_000),
                Limit::Depth => language.input_limit_depth(most),
                Limit::Aliases => language.input_limit_aliases(most),
            };
            findings.add(read_error.span, None, message);
        }
    }
}
