//! Input made fit to share: only what podfit reads, and if wanted under other names.
//!
//! There is no list of fields here to keep in step with the readers. A line or a word stays only if reading the text without
//! it gives another model, so this holds for every form of input.

mod meaning;
mod names;
mod outline;
mod policies;
mod rename;
mod tidy;
mod trim;

use serde::{Deserialize, Serialize};

use super::facts::Facts;
use super::input::Input;
use super::query::Query;
use super::read::syntax::split;
use super::source::Source;
use meaning::Judge;
use trim::Experience;

/// No link could hold what is left of more input than this, in bytes.
pub const MAX_INPUT: usize = 20_000_000;

/// Nor could it hold more than this when it is trimmed.
const MAX_OUTPUT: usize = 1_000_000;

#[derive(Default, Serialize, Deserialize)]
pub struct Redact {
    pub input: Input,
    pub choices: Choices,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    /// Replace the names of objects, namespaces, containers, labels and files too.
    pub rename: bool,
    /// Move its policies and nodes to the house rules.
    pub lift_policies: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Redacted {
    pub input: Input,
    pub choices: Choices,
    /// It is read just as the original is. This has been checked, and is not taken for granted.
    pub is_faithful: bool,
    /// Names that could not be replaced without changing a number.
    pub kept_names: Vec<String>,
    /// It has policies or nodes that could be lifted, or that were.
    pub has_policies: bool,
}

impl Query for Redact {
    const NAME: &'static str = "redact";
    /// None if there is too much of it.
    type Answer = Option<Redacted>;

    fn answer(self, _: &Facts) -> Option<Redacted> {
        self.run()
    }
}

impl Redact {
    pub fn run(self) -> Option<Redacted> {
        let Redact { mut input, choices } = self;
        let mut redactor = Redactor {
            is_faithful: true,
            ..Redactor::default()
        };
        for source in input.all_sources_mut() {
            *source = Source::new(&source.name, redactor.redact(source)?);
        }
        let lifted = policies::lift(&input.sources);
        let has_policies = lifted.is_some();
        if let (true, Some(lifted)) = (choices.lift_policies, lifted) {
            input.sources = lifted;
        }
        let (input, kept_names) = if choices.rename {
            rename::rename(&input)
        } else {
            (input, Vec::new())
        };
        Some(Redacted {
            input,
            choices,
            is_faithful: redactor.is_faithful,
            kept_names,
            has_policies,
        })
    }
}

#[derive(Default)]
struct Redactor {
    judge: Judge,
    experience: Experience,
    written: usize,
    is_faithful: bool,
}

impl Redactor {
    fn redact(&mut self, source: &Source) -> Option<String> {
        self.judge.file = source.name.to_string();
        let (mut rest, mut kept) = (source.text.as_str(), Vec::new());
        while !rest.is_empty() {
            let document = split::document(rest);
            for piece in self.pieces(rest.get(document.body)?) {
                let trimmed = trim::trim(&piece, &mut self.judge, &mut self.experience);
                self.written += trimmed.len();
                if self.written > MAX_OUTPUT || self.judge.is_exhausted() {
                    return None;
                }
                kept.extend((!trimmed.is_empty()).then_some(trimmed));
            }
            rest = rest.get(document.next.max(1)..)?;
        }
        let text = kept.join("---\n");
        let [old, new] = [&source.text, &text].map(|text| self.judge.meaning(text.to_string()));
        self.is_faithful &= (old.objects, old.is_incomplete) == (new.objects, new.is_incomplete);
        Some(text)
    }

    /// A document in the smallest and plainest pieces that say the same.
    fn pieces(&mut self, document: &str) -> Vec<String> {
        let whole = self.judge.meaning(document.to_owned());
        if whole.is_empty() {
            return Vec::new();
        }
        let mut says_the_same =
            |pieces: &Vec<String>| self.judge.meaning(pieces.join("---\n")) == whole;
        tidy::objects(document)
            .filter(&mut says_the_same)
            .or_else(|| Some(descriptions(document)).filter(says_the_same))
            .unwrap_or_else(|| vec![document.to_owned()])
    }
}

/// The output of `kubectl describe`, an object at a time.
fn descriptions(text: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    for line in text.split_inclusive('\n') {
        match pieces.last_mut() {
            Some(piece) if !line.starts_with("Name:") => piece.push_str(line),
            _ => pieces.push(line.to_owned()),
        }
    }
    pieces
}
