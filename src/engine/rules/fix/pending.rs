//! A fix that would leave pods Pending says so in its title.

use crate::engine::advise::nodes::{PodChange, pending_after};
use crate::engine::facts::Facts;
use crate::text::{Language, Phrase};

/// The title of a fix that makes `changes`.
pub fn tried_on_nodes(facts: &Facts, changes: &[PodChange], title: Phrase) -> Phrase {
    let language = facts.settings.language;
    match pending_after(&facts.cluster, changes) {
        Some(pending) => leaving_pending(language, pending, title),
        None => language.fix_may_leave_pending(&title),
    }
}

pub fn leaving_pending(language: Language, pending: u64, title: Phrase) -> Phrase {
    match pending {
        0 => title,
        _ => language.fix_leaves_pending(&title, pending),
    }
}
