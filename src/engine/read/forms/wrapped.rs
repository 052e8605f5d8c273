//! Manifests among other text: Markdown, a terminal's session, Helm's output.

use super::sections::{Sections, sections};
use super::{Attempt, kubectl};
use crate::engine::model::{Form, Inventory, NoteKind, Problem, ProblemKind};
use crate::engine::read::document;
use crate::engine::read::syntax::Excerpt;

/// Text with one of these was meant as input, so it is an error if it cannot be read. Anything else is prose.
const SIGNS: [&str; 7] = ["apiVersion", "resources", "requests", "limits", "containers", "replica", "spec:"];

pub fn read(text: Excerpt, attempt: &Attempt, found: &mut Inventory) -> bool {
    let Sections { list, wrapping, helm } = sections(text.as_str());
    let is_filled = |range: &std::ops::Range<usize>| {
        super::line::lines(text.as_str(), range.clone()).any(|line| !line.is_comment())
    };
    let is_bare = wrapping.is_none() && helm.is_none();
    if is_bare && list.iter().all(|section| section.is_data || !is_filled(&section.range)) {
        // A line of a log, or a condition's `message`, can look like YAML.
        return !matches!(attempt, Attempt::Flawed(_)) && !is_meant(text) && kubectl::read(text, found);
    }
    let mut held = Inventory::default();
    let mut has_output = false;
    for section in list {
        let text = text.slice(section.range);
        let mut own = Inventory::default();
        if section.is_data {
            document::read_all(text, &mut own);
        }
        if !own.objects.is_empty() || !own.notes.is_empty() || (!own.problems.is_empty() && is_meant(text)) {
            held.append(&own);
        } else {
            has_output |= kubectl::read(text, &mut held);
        }
    }
    match (helm, wrapping) {
        (Some(heading), _) => found.take_for(Form::HelmOutput, text.span(heading)),
        _ if has_output => {}
        (None, Some(line)) => found.take_for(Form::Wrapped, text.span(line)),
        (None, None) if held.objects.is_empty() && held.problems.is_empty() => return false,
        (None, None) => found.take_for(Form::Wrapped, text.span(0..0)),
    }
    found.append(&held);
    true
}

fn is_meant(text: Excerpt) -> bool {
    let text = text.as_str();
    let is_key = |at: usize| {
        let before = text[..at].trim_end_matches([' ', '\t', '-']);
        before.is_empty() || before.ends_with(['\n', '{', '"', '“'])
    };
    SIGNS.iter().any(|sign| text.match_indices(sign).any(|(at, _)| is_key(at)))
}

/// Prose may be passed over only where there is something else.
pub fn finish(inventory: &mut Inventory) {
    let is_prose = |kind: &NoteKind| matches!(kind, NoteKind::TakenFor(Form::Wrapped | Form::HelmOutput));
    if inventory.objects.is_empty()
        && inventory.problems.is_empty()
        && inventory.notes.iter().all(|note| is_prose(&note.kind))
    {
        let first = std::mem::take(&mut inventory.notes).into_iter().next();
        inventory.problems.extend(first.map(|note| Problem { span: note.span, kind: ProblemKind::NoObject }));
    }
}
