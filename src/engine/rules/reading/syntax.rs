//! Text that kubectl could not read as an object.

use crate::engine::facts::Facts;
use crate::engine::model::{ReadErrorKind, Span};
use crate::engine::rules::fix::{Editor, Fix};
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::{Language, Phrase};

pub const RULE: Rule = Rule {
    name: "syntax",
    severity: Severity::Error,
    check,
    title: Language::syntax_title,
    explanation: Language::syntax_explanation,
    example: "\
apiVersion: v1
kind: Pod
metadata:
  name: web
   namespace: shop
spec:
  containers:
    - name: app
      image: app:1
",
};

type Message = fn(Language) -> Phrase;

/// A parser says what it expected. These say what the writer is likely to have done, by the start
/// of its sentence.
const CAUSES: &[(&str, Message)] = &[
    (
        "mapping values are not allowed",
        Language::syntax_unexpected_colon,
    ),
    ("did not find expected key", Language::syntax_misaligned),
    ("did not find expected '-'", Language::syntax_misaligned),
    (
        "did not find expected <document start>",
        Language::syntax_misaligned,
    ),
    (
        "block sequence entries are not allowed",
        Language::syntax_misaligned,
    ),
    (
        "did not find expected end of document",
        Language::syntax_second_document,
    ),
    ("could not find expected ':'", Language::syntax_no_colon),
    (
        "found unexpected end of stream",
        Language::syntax_open_quote,
    ),
    ("did not find expected ','", Language::syntax_open_bracket),
    (
        "did not find expected node content",
        Language::syntax_open_bracket,
    ),
    (
        "found character that cannot start",
        Language::syntax_reserved_character,
    ),
    ("found unknown escape", Language::syntax_escape),
    ("control characters", Language::syntax_control_character),
    ("unknown anchor", Language::syntax_unknown_anchor),
    ("unexpected end of JSON", Language::syntax_json_cut_off),
    ("invalid character", Language::syntax_json),
];

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for read_error in &facts.reading.inventory.errors {
        let (message, sentence) = match &read_error.kind {
            ReadErrorKind::Syntax(sentence) => {
                let cause = CAUSES.iter().find(|(start, _)| sentence.starts_with(start));
                let cause = cause.map_or_else(
                    || language.syntax_other(sentence),
                    |(_, cause)| cause(language),
                );
                (language.syntax_not_counted(&cause), Some(sentence.clone()))
            }
            ReadErrorKind::BadSeparator => (
                language.syntax_separator(),
                Some("invalid Yaml document separator".to_owned()),
            ),
            ReadErrorKind::NoObject => (language.syntax_no_object(), None),
            ReadErrorKind::NoKind => (
                language.syntax_no_kind(),
                Some("Object 'Kind' is missing".to_owned()),
            ),
            ReadErrorKind::More(documents) => (language.syntax_more(*documents), None),
            ReadErrorKind::Joined(starts) => {
                let message = language.syntax_joined(starts.len() as u64);
                findings
                    .add(read_error.span, None, message)
                    .fixes(separate(facts, starts));
                continue;
            }
            ReadErrorKind::Binary => (language.syntax_binary(), None),
            _ => continue,
        };
        findings
            .add(read_error.span, None, message)
            .reasons(sentence);
    }
}

/// Puts `---` before each of these keys, if each starts its line.
fn separate(facts: &Facts, starts: &[Span]) -> Option<Fix> {
    let mut editor = Editor::everywhere(facts);
    for key in starts {
        let written = facts.reading.map.written(*key)?;
        let before = written
            .file
            .text
            .get(..written.bytes.start)?
            .strip_suffix('\n')?;
        let separator = if before.ends_with('\r') {
            "---\r\n"
        } else {
            "---\n"
        };
        editor.replace(
            Span {
                end: key.start,
                ..*key
            },
            separator,
        )?;
    }
    let fix = editor.finish(facts.settings.language.syntax_joined_fix())?;
    Some(fix.automatic_if(true))
}
