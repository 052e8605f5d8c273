//! GitHub Actions' workflow commands.

use super::Annotation;
use crate::engine::rules::Severity;
use crate::text::{Phrase, Style};

/// Every line is a command of podfit's own, so that no text from the input can start one.
pub fn commands(annotations: &[Annotation], notes: &[Phrase]) -> String {
    let mut text: String = annotations.iter().map(command).collect();
    for note in notes {
        text += &format!("::notice title=podfit::{}\n", data(&note.to_string()));
    }
    text
}

fn command(annotation: &Annotation) -> String {
    let Annotation { finding, place, .. } = annotation;
    let level = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "notice",
    };
    let (path, line) = (
        Phrase::styled(Style::Plain, &place.path).to_string(),
        place.line,
    );
    let mut properties = format!("title=podfit ({})", finding.rule);
    if place.is_file {
        properties = format!("file={},line={line},{properties}", property(&path));
    }
    // The job's log shows the message without its properties.
    let message = format!("{path}:{line}: {}", annotation.text());
    format!("::{level} {properties}::{}\n", data(&message))
}

fn data(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
