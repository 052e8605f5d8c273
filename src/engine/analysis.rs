//! One run of the engine, from an input to its report.

use super::facts::Facts;
use super::input::Input;
use super::read::{Reading, read};
use super::report::{self, Report};
use super::settings::Settings;

pub struct Analysis {
    pub facts: Facts,
    pub report: Report,
}

impl Analysis {
    /// `before` is an older input: the other side of a comparison, or what an upgrade replaces.
    pub fn new(mut reading: Reading, settings: &Settings, before: Option<&Analysis>) -> Analysis {
        reading.require_input();
        Analysis::of_reading(reading, settings, before)
    }

    /// The older input, which is empty for a first release.
    pub fn before(reading: Reading, settings: &Settings) -> Analysis {
        Analysis::of_reading(reading, settings, None)
    }

    fn of_reading(reading: Reading, settings: &Settings, before: Option<&Analysis>) -> Analysis {
        let facts = Facts::new(reading, settings, before.map(|before| &before.facts));
        let mut report = Report::new(&facts);
        if let Some(before) = before {
            let (changes, review) =
                report::review([&before.facts, &facts], [&before.report, &report]);
            (report.changes, report.review) = (changes, Some(review));
        }
        Analysis { facts, report }
    }

    /// Analyses an input in one go.
    pub fn of(input: &Input) -> Analysis {
        let before = input
            .before
            .as_deref()
            .map(|sources| Analysis::before(read(sources), &input.settings));
        Analysis::new(read(&input.sources), &input.settings, before.as_ref())
    }
}
