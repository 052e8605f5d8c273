//! What bears on a running pod: measurements, statuses, heap settings and emptyDir volumes.

mod heap;
mod incidents;
mod metrics;
mod prometheus;
mod top;

use std::rc::Rc;

pub use heap::{described_heap, heap};
pub use incidents::incidents;
pub use metrics::read as read_metrics;

use super::forms::Attempt;
use super::syntax::Excerpt;
use super::{Decoder, Node};
use crate::engine::model::{Body, EmptyDir, Inventory, Meta, Object, Observation};
use crate::engine::quantity::Quantity;

/// Takes Prometheus' JSON.
pub fn measurements(_: Excerpt, attempt: &Attempt, found: &mut Inventory) -> bool {
    let Attempt::NoObject(root) = attempt else { return false };
    prometheus::read(*root).map(|series| add(series, found)).is_some()
}

/// Notes the tables of `kubectl top` and the incidents in a terminal's output. False if it has neither.
pub fn note_output(text: Excerpt, found: &mut Inventory) -> bool {
    let has_table = top::read(text.as_str()).map(|rows| add(rows, found)).is_some();
    note_incidents(text, found) || has_table
}

/// Takes a piece of a status, of events or of the kernel's log, or a `cpu.stat`. A broken manifest stays an error.
pub fn symptoms(text: Excerpt, _: &Attempt, found: &mut Inventory) -> bool {
    let is_yaml_manifest =
        text.as_str().lines().any(|line| line.starts_with("apiVersion:") || line.starts_with("spec:"));
    let is_manifest =
        is_yaml_manifest || ["\"apiVersion\":", "\"spec\":"].iter().any(|key| text.as_str().contains(key));
    !is_manifest && note_incidents(text, found)
}

/// Notes the kills and evictions that a terminal's output mentions. False if it has none.
fn note_incidents(text: Excerpt, found: &mut Inventory) -> bool {
    let incidents: Vec<_> = incidents::in_text(text).into_iter().map(Observation::Incident).collect();
    let is_any = !incidents.is_empty();
    add(incidents, found);
    is_any
}

pub fn empty_dirs<'a>(d: &mut Decoder<'a>, volumes: Node<'a>) -> Vec<EmptyDir> {
    let empty_dir = |volume: Node<'a>| {
        let source = Some(volume.get("emptyDir")).filter(|source| source.is_map())?;
        let size = Some(source.get("sizeLimit")).filter(|size| !size.is_null());
        Some(EmptyDir {
            name: owned(volume.get("name")),
            in_memory: source.get("medium").text() == Some("Memory"),
            size_limit: size.and_then(|size| d.quantity("memory", size)),
            block: source.block(),
        })
    };
    volumes.items().filter_map(empty_dir).collect()
}

fn add(observations: Vec<Observation>, found: &mut Inventory) {
    if !observations.is_empty() {
        let body = Body::Observed(observations);
        found.objects.push(Rc::new(Object { meta: Meta::default(), body, flaws: Vec::new() }));
    }
}

/// An amount that a meter could have shown: it parses, and is not negative.
fn reading(text: &str) -> Option<Quantity> {
    text.parse()
        .ok()
        .filter(|amount: &Quantity| !amount.is_negative() && text.starts_with(|c: char| c.is_ascii_digit()))
}

fn millicores(text: &str) -> Option<u64> {
    reading(text)?.millis().try_into().ok()
}

fn bytes(text: &str) -> Option<u64> {
    reading(text)?.units().try_into().ok()
}

fn owned(node: Node) -> String {
    node.text().unwrap_or_default().to_owned()
}
