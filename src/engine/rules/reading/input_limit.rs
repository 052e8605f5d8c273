//! Input past one of podfit's own bounds.

use crate::engine::facts::Facts;
use crate::engine::model::{Limit, ProblemKind};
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
    for problem in &facts.reading.inventory.problems {
        if let ProblemKind::Limit(limit) = problem.kind {
            let most = limit.most() as u64;
            let message = match limit {
                Limit::Size => language.input_limit_size(most / 1_000_000),
                Limit::Depth => language.input_limit_depth(most),
                Limit::Aliases => language.input_limit_aliases(most),
            };
            findings.add(problem.span, None, message);
        }
    }
}
