//! Findings on the lines of a repository, in the formats that code hosts show in a review.

pub mod github;
pub mod gitlab;
pub mod sarif;

use foldhash::HashMap;
use sha2::{Digest, Sha256};

use crate::engine::rules::Finding;
use crate::engine::source::path;
use crate::text::{Phrase, Style};

/// How much of a hash a fingerprint keeps.
const FINGERPRINT_BYTES: usize = 16;

pub struct Annotation<'a> {
    pub finding: &'a Finding,
    /// The target that has the finding, if that is one of several alternatives.
    pub target: Option<&'a str>,
    pub place: Place,
    /// Empty until [`add_fingerprints`].
    pub fingerprint: String,
}

pub struct Place {
    /// From the top of the repository, with `/` between folders.
    pub path: String,
    pub line: usize,
    /// False for standard input.
    pub is_file: bool,
}

impl Annotation<'_> {
    /// The message, and below it Kubernetes' own sentences.
    fn text(&self) -> String {
        let mut text = self.finding.message();
        if let Some(target) = self.target {
            text = format!("{}: {text}", Phrase::styled(Style::Plain, target));
        }
        for reason in &self.finding.reasons {
            text += &format!("\n{}", Phrase::styled(Style::Plain, reason));
        }
        text
    }
}

/// No two are the same. A finding keeps its own while its line, its
/// figures, its wording or the language change.
pub fn add_fingerprints(annotations: &mut [Annotation]) {
    let mut repeats: HashMap<Vec<&str>, usize> = HashMap::default();
    for Annotation {
        finding,
        target,
        place,
        fingerprint,
    } in annotations
    {
        let workload = finding.workload.as_deref().unwrap_or_default();
        // A message names its workload only among several, and then perhaps with its namespace.
        let pieces = finding.message.pieces();
        let names = pieces.filter(|(style, _)| *style == Style::Name);
        let mut subject: Vec<&str> = names.map(|(_, name)| path::file_name(name)).collect();
        subject.retain(|name| *name != path::file_name(workload));
        subject.sort_unstable();
        subject.dedup();
        subject.extend([
            finding.rule.as_str(),
            place.path.as_str(),
            workload,
            target.unwrap_or_default(),
        ]);

        let mut hash = Sha256::new_with_prefix(subject.join("\0"));
        let earlier = repeats.entry(subject).or_default();
        hash.update(format!("\0{earlier}"));
        *earlier += 1;
        *fingerprint = base16ct::lower::encode_string(&hash.finalize()[..FINGERPRINT_BYTES]);
    }
}
