//! The fix that the quota rules share.

use crate::engine::advise::sizes::needed_by;
use crate::engine::facts::Facts;
use crate::engine::kube::Namespace;
use crate::engine::kube::quota::QuotaState;
use crate::engine::model::Span;
use crate::engine::quantity::{Dimension, Key};
use crate::engine::rules::fix::{Editor, Fix};
use crate::text::Phrase;

/// Each finding repeats the fix, so one with more edits than this would swell the report.
const MAX_KEYS: usize = 30;

/// Raises every key that is too low for all to get in and roll, in every quota of the namespace.
///
/// Raising only the key that a finding names would let more pods in, and so bring the next key's error.
pub fn raise_quotas(facts: &Facts, namespace: &Namespace) -> Option<Fix> {
    let mut editor = Editor::new(facts);
    let raised = raise_all_but(&mut editor, facts, namespace, &|_, _| false)?;
    editor.finish(facts.settings.language.fix_raise_quota(&raised))
}

/// The same edits, but for the keys that another edit removes. Returns the new values, as a list.
pub fn raise_all_but(
    editor: &mut Editor,
    facts: &Facts,
    namespace: &Namespace,
    is_removed: &dyn Fn(usize, &Key) -> bool,
) -> Option<Phrase> {
    let mut raised = Vec::new();
    for (index, quota_state) in namespace.quotas.iter().enumerate() {
        let (needed, height) = (
            needed_by(&facts.cluster, namespace, quota_state, &facts.settings),
            &facts.suggestions[namespace.index].heights[index],
        );
        for written in quota_state
            .spec
            .hard
            .entries
            .iter()
            .filter(|written| !is_removed(index, &written.name))
        {
            if height.of(&written.name) > quota_state.hard.of(&written.name) {
                let text = needed
                    .of(&written.name)
                    .max(height.of(&written.name))
                    .for_manifest(Dimension::of(&written.name));
                written
                    .editable
                    .then(|| editor.set_scalar(written.span, &text))??;
                raised.push(format!("{}: {text}", written.name));
            }
        }
    }
    (raised.len() <= MAX_KEYS).then(|| {
        facts
            .settings
            .language
            .codes(raised.iter().map(String::as_str))
    })
}

/// Where a quota's key is written.
pub fn span_of_key(quota_state: &QuotaState, key: &str) -> Span {
    quota_state
        .spec
        .hard
        .get(key)
        .map_or(quota_state.object.meta.span, |written| written.span)
}
