//! What kubectl or Helm prints in place of the objects that it was asked for.

use super::line::{Line, lines};
use crate::engine::model::{Coverage, Inventory, NotCounted};
use crate::engine::read::syntax::Excerpt;

const FAILURES: [&str; 12] = [
    "Error from server (NotFound)",
    "Error from server (Timeout)",
    "Error from server (ServiceUnavailable)",
    "Error from server (TooManyRequests)",
    "Error from server (Expired)",
    "Error from server (InternalError)",
    "error: the server doesn't have a resource type",
    "error: You must be logged in",
    "error: unexpected error when reading response",
    "Unable to connect to the server",
    "The connection to the server",
    "Error: ",
];

/// Totals and verdicts are the same without these.
const HARMLESS_RESOURCES: [&str; 7] = [
    "secrets",
    "configmaps",
    "events",
    "roles",
    "rolebindings",
    "serviceaccounts",
    "endpoints",
];

const MAX_QUOTED_LENGTH: usize = 200;

/// Accounts for each such line. False if there is none.
pub fn read(text: Excerpt, found: &mut Inventory) -> bool {
    let before = found.documents.len();
    for line in lines(text.as_str(), 0..text.as_str().len()).filter(|line| leaves_gap(*line)) {
        let quoted = line.text.chars().take(MAX_QUOTED_LENGTH).collect();
        found.account(
            text.span(line.range()),
            Coverage::NotCounted(NotCounted::CommandFailed(quoted)),
        );
    }
    found.documents.len() > before
}

/// A refusal to create something is a pasted error, which is explained, and leaves no gap.
pub fn leaves_gap(line: Line) -> bool {
    if line.indent > 0 {
        return false;
    }
    if is_refused_read(line) {
        let is_harmless = |resource: &&str| line.text.contains(&format!("resource \"{resource}\""));
        return !HARMLESS_RESOURCES.iter().any(is_harmless);
    }
    let is_refused_write = ["forbidden", "is invalid", "error when creating", "FAILED"]
        .iter()
        .any(|words| line.text.contains(words));
    !is_refused_write && FAILURES.iter().any(|start| line.text.starts_with(start))
}

pub fn is_refused_read(line: Line) -> bool {
    line.text.starts_with("Error from server (Forbidden)")
        && (line.text.contains("cannot list resource") || line.text.contains("cannot get resource"))
}
