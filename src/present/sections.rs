//! The sections that follow the first screen, of which the page shows one at a time.

use super::choices::SectionName;
use super::presenter::Presenter;
use super::statement::{Statement, Tone};
use super::table::plain;

impl Presenter<'_> {
    /// Whether there is anything to put in sections.
    pub fn has_sections(self) -> bool {
        let report = self.report;
        let has_content = !report.namespaces.is_empty()
            || !report.findings.is_empty()
            || !report.ignored.is_empty()
            || report.cluster.is_some()
            || self.is_observed()
            || !self.settings.ignore.is_empty()
            || !self.settings.pools.is_empty();
        has_content && !self.is_only_pasted_errors()
    }

    /// The one that is open.
    pub fn section(self) -> SectionName {
        let report = self.report;
        if let Some(chosen) = self.choices.section {
            chosen
        } else if self.settings.plan.is_wanted() {
            SectionName::Nodes
        } else if self.is_observed() {
            SectionName::Runtime
        } else if !report.workloads.is_empty() {
            SectionName::Workloads
        } else if report.cluster.is_some() {
            SectionName::Nodes
        } else if report.findings.is_empty() {
            SectionName::Quota
        } else {
            SectionName::Findings
        }
    }

    /// The count beside a section's name, in the tone of the worst that it counts.
    pub fn section_badge(self, section: SectionName) -> Option<Statement> {
        if section != SectionName::Findings {
            return None;
        }
        let findings = &self.report.findings;
        let count = plain(&self.language.count(findings.len() as u64));
        Some(Tone::from(findings.first()?.severity).says(count))
    }

    /// The input has measurements, or tells of pods that were killed or throttled.
    fn is_observed(self) -> bool {
        let observed = &self.report.observed;
        !observed.diagnoses.is_empty() || observed.right_sizing.is_some()
    }
}
