//! The findings that came and went.

use super::table::Table;
use crate::engine::advise::compare::pair_by;
use crate::engine::report::verdict::Tone;
use crate::engine::rules::{Finding, Severity};
use crate::text::{Language, Phrase, Style};

pub fn compare(table: &mut Table, findings: [&[Finding]; 2]) {
    // Those that are the same to the letter are matched first, so that the right one is left over.
    let mut changed = [Vec::new(), Vec::new()];
    for pair in pair_by(findings, |finding| (identity(finding), finding.message())) {
        match pair {
            [Some(before), None] => changed[0].push(before),
            [None, Some(after)] => changed[1].push(after),
            _ => {}
        }
    }
    let language = table.language;
    for pair in pair_by(changed, |finding| identity(finding)) {
        match pair {
            [None, Some(new)] => {
                let tone = match new.severity {
                    Severity::Error => Tone::Bad,
                    Severity::Warning => Tone::Warning,
                    Severity::Info => Tone::Neutral,
                };
                table.note(
                    tone,
                    language.compare_new_finding(&new.rule, &placed(language, new)),
                );
            }
            [Some(gone), None] => {
                let message = language.compare_gone_finding(&gone.rule, &placed(language, gone));
                table.note(Tone::Good, message);
            }
            _ => {}
        }
    }
}

/// A finding stays the same one while only the figures in its message move.
fn identity(finding: &Finding) -> (&str, Option<&str>, Vec<&str>) {
    let mut words = Vec::new();
    for (style, text) in finding.message.pieces() {
        if style == Style::Name {
            // A message starts with its workload's name only among several workloads.
            let id = finding.workload.as_deref().unwrap_or_default();
            if id.rsplit('/').next() != Some(text) {
                words.push(text);
            }
        } else {
            let all = text.split(|c: char| !c.is_alphanumeric());
            words.extend(all.filter(|word| word.starts_with(char::is_alphabetic)));
        }
    }
    (&finding.rule, finding.workload.as_deref(), words)
}

/// Its message, with its workload and its line.
fn placed(language: Language, finding: &Finding) -> Phrase {
    let mut parts: Vec<String> = finding.workload.iter().cloned().collect();
    if let (Some(file), Some(line)) = (&finding.file, finding.line) {
        parts.push(format!("{file}:{line}"));
    }
    if parts.is_empty() {
        finding.message.clone()
    } else {
        language.compare_placed(&finding.message, &parts.join(", "))
    }
}
