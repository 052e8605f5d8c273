//! One run of the engine, from an input to its report.

use super::facts::Facts;
use super::input::Input;
use super::read::{Reading, read};
use super::report::nodes::{Plan, Searches};
use super::report::{self, Report};
use super::settings::Settings;
use super::source::{FileTree, MemoryTree, Source};
use super::targets::{Choice, Project, Renderer, TargetCoverage};

pub struct Analysis {
    pub facts: Facts,
    pub report: Report,
    /// The name and the report of each target that is left out of the totals as an alternative.
    pub alternatives: Vec<(String, Report)>,
}

/// Which side of a comparison an input is.
#[derive(Clone, Copy)]
pub enum Version<'a> {
    /// It may be empty, for a first release.
    Before,
    /// With the older input, if there is one.
    Current(Option<&'a Analysis>),
}

impl Version<'_> {
    /// Marks the findings that the change brings in. A target may have been an alternative before,
    /// so `is_in_report` tells whose older findings count too.
    fn mark_new(self, report: &mut Report, is_in_report: &dyn Fn(&str) -> bool) {
        let Version::Current(Some(before)) = self else {
            return;
        };
        let mut older: Vec<_> = before.report.findings.iter().collect();
        for (target, own) in &before.alternatives {
            if is_in_report(target) {
                older.extend(&own.findings);
            }
        }
        report::mark_new(older, &mut report.findings);
    }
}

impl Analysis {
    /// Analyses an input in one go.
    pub fn of(input: &Input) -> Analysis {
        let analyse = |sources, version| {
            Analysis::of_files(sources, &MemoryTree::new(sources), &input.settings, version)
        };
        let before = input
            .before
            .as_deref()
            .map(|sources| analyse(sources, Version::Before));
        analyse(&input.sources, Version::Current(before.as_ref()))
    }

    /// `tree` holds the sources, and may hold further files that they refer to.
    pub fn of_files(
        sources: &[Source],
        tree: &dyn FileTree,
        settings: &Settings,
        version: Version,
    ) -> Analysis {
        let project = Renderer::default().project(sources, tree, settings);
        Analysis::new(&project, read(&project.sources), settings, version)
    }

    /// `reading` is that of the project's sources.
    pub fn new(
        project: &Project,
        reading: Reading,
        settings: &Settings,
        version: Version,
    ) -> Analysis {
        let is_current = matches!(version, Version::Current(_));
        let plan = |facts: &Facts, report: &mut Report| {
            if is_current {
                report.plan = Plan::of(facts, report.complete);
            }
        };
        let mut analysis = Analysis::build(project, reading, settings, version, &plan);
        plan(&analysis.facts, &mut analysis.report);
        analysis
    }

    /// The same, for a caller that makes any plan itself, in steps.
    pub fn without_plan(
        project: &Project,
        reading: Reading,
        settings: &Settings,
        version: Version,
    ) -> Analysis {
        Analysis::build(project, reading, settings, version, &|_, _| {})
    }

    fn build(
        project: &Project,
        reading: Reading,
        settings: &Settings,
        version: Version,
        finish_alternative: &dyn Fn(&Facts, &mut Report),
    ) -> Analysis {
        let Some(choice) = Choice::new(project, &reading, settings) else {
            let selected = (reading, TargetCoverage::default());
            let mut analysis = Analysis::of_selected(selected, false, settings, version);
            version.mark_new(&mut analysis.report, &|_| false);
            return analysis;
        };
        let has_targets = !choice.candidates.is_empty();
        let mut analysis = Analysis::of_selected(choice.selected(), has_targets, settings, version);
        version.mark_new(&mut analysis.report, &|target| {
            let mut candidates = choice.candidates.iter();
            candidates.any(|own| own.is_selected && own.name == target)
        });
        for (index, candidate) in choice.candidates.iter().enumerate() {
            if choice.candidates.len() == 1 {
                let target = analysis.report.as_target(candidate);
                analysis.report.targets.push(target);
                break;
            }
            let (reading, targets) = choice.alone(index);
            let facts = Facts {
                targets,
                ..Facts::new(reading, settings, None)
            };
            let mut report = Report::new(&facts);
            version.mark_new(&mut report, &|target| target == candidate.name);
            analysis.report.targets.push(report.as_target(candidate));
            if candidate.is_alternative {
                finish_alternative(&facts, &mut report);
                analysis.alternatives.push((candidate.name.clone(), report));
            }
        }
        analysis
    }

    /// Adds the nodes needed and the remedies to the report. Unless `is_thorough`, a large cluster
    /// goes without.
    pub fn search_nodes(&mut self, is_thorough: bool) {
        Searches::new(&self.facts, is_thorough).add_to(&mut self.report);
    }

    fn of_selected(
        (mut reading, targets): (Reading, TargetCoverage),
        has_targets: bool,
        settings: &Settings,
        version: Version,
    ) -> Analysis {
        let mut before = None;
        if let Version::Current(older) = version {
            reading.require_input(has_targets);
            before = older;
        }
        let facts = Facts {
            targets,
            ..Facts::new(reading, settings, before.map(|before| &before.facts))
        };
        let mut report = Report::new(&facts);
        if let Some(before) = before {
            let (changes, review) =
                report::review([&before.facts, &facts], [&before.report, &report]);
            report.changes = changes;
            report.review = Some(review);
        }
        Analysis {
            facts,
            report,
            alternatives: Vec::new(),
        }
    }
}
