//! The fix that the quota rules share.

use crate::engine::advise::nodes::PodChange;
use crate::engine::advise::sizes::needed_by;
use crate::engine::facts::Facts;
use crate::engine::kube::Namespace;
use crate::engine::kube::quota::QuotaState;
use crate::engine::model::Span;
use crate::engine::quantity::{Dimension, Key};
use crate::engine::rules::fix::{Editor, Fix, tried_on_nodes};
use crate::text::Phrase;

/// Each finding repeats the fix, so one with more edits than this would swell the report.
const MAX_KEYS: usize = 30;

/// Raises every key that is too low for all to get in and roll, in every quota of the namespace.
///
/// Raising only the key that a finding names would let more pods in, and so bring
/// the next key's error.
pub fn raise_quotas(facts: &Facts, namespace: &Namespace) -> Option<Fix> {
    let mut editor = Editor::new(facts);
    let raised = raise_keys(&mut editor, facts, namespace, &[])?;
    let title = facts.settings.language.fix_raise_quota(&raised);
    editor.finish(letting_all_in(facts, namespace, title))
}

/// The title of a fix that admits all the pods that the namespace's quotas hold back.
pub fn letting_all_in(facts: &Facts, namespace: &Namespace, title: Phrase) -> Phrase {
    let mut let_in = Vec::new();
    for &index in &namespace.workloads {
        let workload = &facts.cluster.workloads[index];
        if workload.pod_is_sound {
            let_in.push(PodChange {
                workload: index,
                pods: workload.replicas.steady,
                requests: None,
            });
        }
    }
    tried_on_nodes(facts, &let_in, title)
}

/// The same edits, but for the keys that another edit removes. Returns the new values, as a list.
pub fn raise_keys(
    editor: &mut Editor,
    facts: &Facts,
    namespace: &Namespace,
    removed: &[(usize, &Key)],
) -> Option<Phrase> {
    let mut raised = Vec::new();
    for (index, quota) in namespace.quotas.iter().enumerate() {
        let peak = &facts.suggestions[namespace.index].heights[index];
        let needed = needed_by(&facts.cluster, namespace, quota, &facts.settings);
        for written in &quota.spec.hard.entries {
            let key = &written.name;
            if peak.of(key) <= quota.hard.of(key) || removed.contains(&(index, key)) {
                continue;
            }
            if !written.editable || raised.len() == MAX_KEYS {
                return None;
            }
            let text = needed
                .of(key)
                .max(peak.of(key))
                .for_manifest(Dimension::of(key));
            editor.set_scalar(written.span, &text)?;
            raised.push(format!("{key}: {text}"));
        }
    }
    Some(
        facts
            .settings
            .language
            .codes(raised.iter().map(String::as_str)),
    )
}

/// Where a quota's key is written.
pub fn span_of_key(quota: &QuotaState, key: &str) -> Span {
    quota
        .spec
        .hard
        .get(key)
        .map_or(quota.object.meta.span, |written| written.span)
}
