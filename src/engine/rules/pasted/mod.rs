//! Findings about input that is no plain manifest.

pub mod errors;
pub mod unknown_kind;
pub mod unrendered_template;

use foldhash::HashSet;

use super::Findings;
use super::fix::Editor;
use crate::engine::facts::Facts;
use crate::engine::model::{PastedErrorKind, ReadErrorKind, Span, Spanned};

/// Adds what belongs under a rule that is otherwise about manifests: a pasted quota error is a
/// `quota-exceeded` too.
pub fn add_to(rule: &str, facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    let fix = |title, edits: &[Spanned<String>]| {
        let mut editor = Editor::everywhere(facts);
        edits
            .iter()
            .try_for_each(|edit| editor.replace(edit.span, &edit.value))?;
        editor.finish(title)
    };
    for read_error in &facts.reading.inventory.errors {
        let (message, fix) = match (rule, &read_error.kind) {
            ("syntax", ReadErrorKind::Tabs(edits)) => (
                language.pasted_tabs(),
                fix(language.pasted_tabs_fix(), edits)
                    .map(|fix| fix.automatic_if(!is_indented_with_spaces(facts, read_error.span))),
            ),
            ("syntax", ReadErrorKind::CurlyQuotes(edits)) => (
                language.pasted_curly_quotes(),
                fix(language.pasted_curly_quotes_fix(), edits).map(|fix| fix.automatic_if(true)),
            ),
            (
                "quantity-invalid",
                ReadErrorKind::ComposeValue {
                    text,
                    is_size: true,
                },
            ) => (language.pasted_compose_size(text), None),
            ("quantity-invalid", ReadErrorKind::ComposeValue { text, .. }) => {
                (language.pasted_compose_number(text), None)
            }
            ("invalid", ReadErrorKind::ComposeExtends(sentence)) => {
                (language.compose_extends(sentence), None)
            }
            ("invalid", ReadErrorKind::ComposeConflict(sentence)) => {
                (language.pasted_compose_conflict(sentence), None)
            }
            _ => continue,
        };
        if findings.is_first_at(read_error.span) {
            findings.add(read_error.span, None, message).fixes(fix);
        }
    }
    if facts.reading.inventory.notes.is_empty() {
        return;
    }
    // With the quota itself in the input, the rule has worked the same refusal out for all
    // replicas.
    let quota_states = facts
        .cluster
        .namespaces
        .iter()
        .flat_map(|namespace| &namespace.quotas);
    let judged: HashSet<&str> = quota_states
        .filter(|_| !findings.is_empty())
        .map(|quota_state| quota_state.name())
        .collect();
    for explained in errors::each_once(facts, Some(rule)) {
        if matches!(&explained.pasted_error.kind, PastedErrorKind::QuotaExceeded { quota, .. } if judged.contains(quota.as_str()))
        {
            continue;
        }
        let message = language.sentences([explained.headline].into_iter().chain(explained.advice));
        findings.add(explained.span, None, message);
    }
}

/// Among spaces, what a tab nests depends on how wide it is taken to be.
fn is_indented_with_spaces(facts: &Facts, span: Span) -> bool {
    let written = facts.reading.map.written(span);
    written.is_none_or(|written| written.file.text.contains("\n "))
}
