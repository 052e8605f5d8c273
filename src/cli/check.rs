//! Which findings fail the check.

use std::iter;

use foldhash::HashSet;

use super::options::FailOn;
use crate::engine::analysis::Analysis;
use crate::engine::report::Report;
use crate::engine::rules::{Finding, Ignored};
use crate::text::{Language, Phrase};

pub struct Check<'a> {
    /// Those of the report and of its alternatives, each once, worst first and by rule.
    findings: Vec<Found<'a>>,
    ignored: Vec<&'a Ignored>,
    fail_on: FailOn,
    pub only_new: bool,
}

pub struct Found<'a> {
    pub finding: &'a Finding,
    /// The alternative that has it, if no other has.
    pub target: Option<&'a str>,
}

impl<'a> Check<'a> {
    pub fn new(analysis: &'a Analysis, fail_on: FailOn, only_new: bool) -> Check<'a> {
        let alternatives = analysis
            .alternatives
            .iter()
            .map(|(name, report)| (Some(name.as_str()), report));
        let reports: Vec<(_, &Report)> = iter::once((None, &analysis.report))
            .chain(alternatives)
            .collect();
        Check {
            findings: each_once(&reports),
            ignored: reports
                .iter()
                .flat_map(|(_, report)| &report.ignored)
                .collect(),
            fail_on,
            only_new,
        }
    }

    pub fn all(&self) -> &[Found<'a>] {
        &self.findings
    }

    pub fn fails_on(&self, finding: &Finding) -> bool {
        self.fail_on.includes(finding.severity) && (finding.new || !self.only_new)
    }

    pub fn failing(&self) -> impl Iterator<Item = &Found<'a>> {
        self.findings
            .iter()
            .filter(|found| self.fails_on(found.finding))
    }

    pub fn passes(&self) -> bool {
        self.failing().next().is_none()
    }

    /// How many findings would fail the check if they were new.
    pub fn spared(&self, language: Language) -> Option<Phrase> {
        let is_spared = |found: &&Found| {
            self.fail_on.includes(found.finding.severity) && !self.fails_on(found.finding)
        };
        let count = self.findings.iter().filter(is_spared).count();
        (count > 0).then(|| language.cli_not_new(count as u64))
    }

    pub fn ignored(&self, language: Language) -> Option<Phrase> {
        let count = self.ignored.iter().map(|ignored| ignored.count).sum();
        let mut seen = HashSet::default();
        let rules = self.ignored.iter().map(|ignored| ignored.rule.as_str());
        let rules = language.codes(rules.filter(|rule| seen.insert(*rule)));
        (count > 0).then(|| language.findings_ignored(count, &rules))
    }
}

/// Overlays of one base all have that base's findings.
fn each_once<'a>(reports: &[(Option<&'a str>, &'a Report)]) -> Vec<Found<'a>> {
    let mut all: Vec<Found> = Vec::new();
    let mut earlier = foldhash::HashMap::default();
    for &(target, report) in reports {
        let first = all.len();
        for finding in &report.findings {
            let Finding {
                rule,
                severity,
                workload,
                file,
                start,
                new,
                ..
            } = finding;
            let key = (
                rule,
                *severity as u8,
                workload,
                file,
                start,
                new,
                finding.message(),
            );
            match *earlier.entry(key).or_insert(all.len()) {
                index if index < first => all[index].target = None,
                _ => all.push(Found { finding, target }),
            }
        }
    }
    all.sort_by_key(|found| (found.finding.severity, &found.finding.rule));
    all
}
