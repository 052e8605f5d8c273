//! What every presentation starts from.

use super::choices::Choices;
use crate::engine::report::{Report, WorkloadReport};
use crate::engine::settings::Settings;
use crate::text::Language;

/// A report as one reader sees it. Each file of this module adds the methods of one topic.
#[derive(Clone, Copy)]
pub struct Presenter<'a> {
    pub(super) report: &'a Report,
    /// As they are now, which may be ahead of the report.
    pub(super) settings: &'a Settings,
    pub(super) choices: &'a Choices,
    pub(super) language: Language,
}

impl<'a> Presenter<'a> {
    pub fn new(report: &'a Report, settings: &'a Settings, choices: &'a Choices) -> Presenter<'a> {
        Presenter {
            report,
            settings,
            choices,
            language: settings.language,
        }
    }

    /// For a front that keeps its language apart from the settings.
    pub fn in_language(self, language: Language) -> Presenter<'a> {
        Presenter { language, ..self }
    }

    pub(super) fn workload(self, id: &str) -> Option<&'a WorkloadReport> {
        let workloads = &self.report.workloads;
        workloads.iter().find(|workload| workload.id == id)
    }
}
