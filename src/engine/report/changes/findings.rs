//! The findings that came and went.

use std::mem;

use super::table::Table;
use crate::engine::advise::compare::{Pair, pair_by};
use crate::engine::report::verdict::Tone;
use crate::engine::rules::{Finding, Severity};
use crate::text::{Language, Phrase, Style};

/// What two findings must share to be matched, beside their identity.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Likeness {
    Identity,
    Message,
    File,
    Line,
}

/// Marks those of `findings` that `older` lacks, or has only at a milder severity.
pub fn mark_new(older: Vec<&Finding>, findings: &mut [Finding]) {
    let mut new = Vec::new();
    for pair in pairs([older, findings.iter().collect()]) {
        if let [before, Some((index, after))] = pair
            && before.is_none_or(|(_, before)| after.severity < before.severity)
        {
            new.push(index);
        }
    }
    for index in new {
        findings[index].new = true;
    }
}

/// Each finding with its index. The most alike are matched first, so that the right one is left
/// over.
fn pairs(findings: [Vec<&Finding>; 2]) -> Vec<Pair<(usize, &Finding)>> {
    use Likeness::{File, Identity, Line, Message};
    let mut left = findings.map(|all| all.into_iter().enumerate().collect::<Vec<_>>());
    let mut pairs = Vec::new();
    for likeness in [Line, File, Message, Identity] {
        let round = pair_by(mem::take(&mut left), |&(_, finding)| {
            (
                identity(finding),
                (likeness >= Message).then(|| finding.message()),
                finding.file.as_deref().filter(|_| likeness >= File),
                finding.line.filter(|_| likeness >= Line),
            )
        });
        for pair in round {
            match pair {
                [Some(before), None] if likeness != Identity => left[0].push(before),
                [None, Some(after)] if likeness != Identity => left[1].push(after),
                _ => pairs.push(pair),
            }
        }
    }
    pairs
}

pub fn compare(table: &mut Table, findings: [&[Finding]; 2]) {
    let language = table.language;
    for pair in pairs(findings.map(|all| all.iter().collect())) {
        match pair {
            [None, Some((_, new))] => {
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
            [Some((_, gone)), None] => {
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
