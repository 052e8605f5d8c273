//! What is not counted and what is guessed, which every front shows beside the headline.

use foldhash::HashSet;

use super::figure::place_text;
use super::findings::Remark;
use super::presenter::Presenter;
use super::statement::{Statement, Tone};
use super::table::Cell;
use crate::engine::report::{CoverageEntry, CoverageState};
use crate::text::{Phrase, Style};

/// The parts of the input that are in one state.
#[derive(Clone, PartialEq)]
pub struct Gap {
    /// "Not counted" or "Guessed".
    pub title: Statement,
    pub remarks: Vec<Remark>,
}

impl Presenter<'_> {
    /// What is not counted, then what is guessed, as far as there is any.
    pub fn gaps(self) -> Vec<Gap> {
        let language = self.language;
        let states = [
            (
                CoverageState::NotCounted,
                Tone::Warning.says(language.coverage_title_not_counted()),
            ),
            (
                CoverageState::Guessed,
                Tone::Info.says(language.coverage_title_guessed()),
            ),
        ];
        let mut gaps = Vec::new();
        for (state, title) in states {
            let mut said = HashSet::default();
            let mut remarks = Vec::new();
            for entry in &self.report.input.coverage {
                // One guess made in many files is one thing to know.
                let is_repeat =
                    state == CoverageState::Guessed && said.contains(&entry.message.to_string());
                if entry.state == state && !is_repeat {
                    said.insert(entry.message.to_string());
                    remarks.push(Remark {
                        message: entry.message.clone(),
                        place: self.place_of(entry),
                        ..Remark::default()
                    });
                }
            }
            if !remarks.is_empty() {
                gaps.push(Gap { title, remarks });
            }
        }
        gaps
    }

    fn place_of(self, entry: &CoverageEntry) -> Option<Cell> {
        let file = entry.file.clone()?;
        let Some(line) = entry.line else {
            return Some(Cell::note(Phrase::styled(Style::Code, &file)));
        };
        // An entry has no range of bytes, but the finding that goes with it has.
        let mut findings = self.report.findings.iter();
        let finding =
            findings.find(|it| it.line == Some(line) && it.file.as_deref() == Some(&*file));
        Some(match finding.and_then(|finding| finding.place()) {
            Some(place) => self.place(&place),
            None => Cell::note(place_text(&file, line)),
        })
    }
}
