//! One run of the engine: its report, and the answers to what is asked only when someone looks.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::facts::Facts;
use super::read::Reading;
use super::report::{self, Report};
use super::settings::Settings;

pub struct Analysis {
    pub facts: Facts,
    pub report: Report,
}

impl Analysis {
    /// `before` is an older input: the other side of a comparison, or what an upgrade replaces.
    pub fn new(reading: Reading, settings: &Settings, before: Option<&Analysis>) -> Analysis {
        let facts = Facts::new(reading, settings, before.map(|before| &before.facts));
        let mut report = Report::new(&facts);
        if let Some(before) = before {
            let (changes, review) = report::review([&before.facts, &facts], [&before.report, &report]);
            (report.changes, report.review) = (changes, Some(review));
        }
        Analysis { facts, report }
    }

    /// Answers a [`Question`] that has crossed from the page as postcard, in postcard.
    pub fn answer(&self, name: &str, question: &[u8]) -> Option<Vec<u8>> {
        let (_, answer) = QUESTIONS.iter().find(|(own, _)| *own == name)?;
        answer(self, question)
    }
}

/// An explanation or a what-if, computed when it is opened. List each in [`QUESTIONS`].
pub trait Question: Serialize + DeserializeOwned {
    const NAME: &'static str;
    type Answer: Serialize + DeserializeOwned;

    fn answer(self, analysis: &Analysis) -> Self::Answer;
}

type Answerer = fn(&Analysis, &[u8]) -> Option<Vec<u8>>;

const QUESTIONS: &[(&str, Answerer)] = &[
    entry::<super::redact::Redact>(),
    entry::<report::Explain>(),
    entry::<report::runtime::Inspect>(),
    entry::<report::runtime::Pressure>(),
    entry::<report::runtime::RightSize>(),
    entry::<Option<report::nodes::AboutNodes>>(),
    entry::<report::HowManyFit>(),
    entry::<report::MakeGuaranteed>(),
    entry::<report::WhyThisMuch>(),
];

const fn entry<Q: Question>() -> (&'static str, Answerer) {
    (Q::NAME, |analysis, bytes| postcard::to_allocvec(&postcard::from_bytes::<Q>(bytes).ok()?.answer(analysis)).ok())
}
