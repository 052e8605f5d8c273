//! Measurements and incidents in what a terminal or Prometheus prints.

mod prometheus;
mod top;

use super::Attempt;
use crate::engine::model::{Coverage, Inventory, NoPods, Observation};
use crate::engine::read::fields::measured::add;
use crate::engine::read::kinds::incidents;
use crate::engine::read::syntax::{Excerpt, record};

/// Takes Prometheus' JSON.
pub fn measurements(_: Excerpt, attempt: &Attempt, found: &mut Inventory) -> Option<Coverage> {
    let Attempt::NoObject(root) = attempt else {
        return None;
    };
    add(prometheus::read(*root)?, found);
    Some(Coverage::NoPods(NoPods::Observations))
}

/// Notes the tables of `kubectl top` and the incidents in a terminal's output. False without any.
pub fn note_output(text: Excerpt, found: &mut Inventory) -> bool {
    let rows = top::read(text.as_str()).unwrap_or_default();
    let has_table = !rows.is_empty();
    add(rows, found);
    note_incidents(text, found) || has_table
}

/// Takes a piece of a status, of events or of the kernel's log, or a `cpu.stat`.
///
/// A broken manifest stays an error.
pub fn symptoms(text: Excerpt, _: &Attempt, found: &mut Inventory) -> Option<Coverage> {
    let is_yaml_manifest = text
        .as_str()
        .lines()
        .any(|line| line.starts_with("apiVersion:") || line.starts_with("spec:"));
    let is_manifest = is_yaml_manifest
        || ["\"apiVersion\":", "\"spec\":"]
            .iter()
            .any(|key| text.as_str().contains(key));
    if is_manifest || !note_incidents(text, found) {
        return None;
    }
    record::terminal_output(text);
    Some(Coverage::NoPods(NoPods::Observations))
}

/// Notes the kills and evictions that a terminal's output mentions. False if it has none.
fn note_incidents(text: Excerpt, found: &mut Inventory) -> bool {
    let incidents: Vec<_> = incidents::in_text(text)
        .into_iter()
        .map(Observation::Incident)
        .collect();
    let is_any = !incidents.is_empty();
    add(incidents, found);
    is_any
}
