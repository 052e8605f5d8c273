//! Tells a cut through a manifest from a slip in a whole document. Both are broken YAML, and the
//! slip must stay a syntax error.

use super::line::{Line, lines};
use super::split_fragment::Level;

/// Keys that charts' values have, and manifests have not.
const VALUES_KEYS: [&str; 8] = [
    "replicaCount",
    "nameOverride",
    "fullnameOverride",
    "autoscaling",
    "global",
    "repository",
    "pullPolicy",
    "resourcesPreset",
];

/// The keys on the way from an object down to a container's sizes.
const KEYS_ABOVE_SIZES: [&str; 16] = [
    "items",
    "spec",
    "status",
    "metadata",
    "template",
    "jobTemplate",
    "containers",
    "initContainers",
    "ephemeralContainers",
    "containerStatuses",
    "initContainerStatuses",
    "volumes",
    "volumeClaimTemplates",
    "resources",
    "replicas",
    "rules",
];

pub fn is_cut(text: &str, levels: &[Level]) -> bool {
    let is_mended = levels.len() > 1 || levels.iter().any(|level| !level.before.is_empty());
    let all_lines = || lines(text, 0..text.len()).filter(|line| !line.is_comment());
    if !is_mended {
        return false;
    }
    if text.trim_start().starts_with(['{', '"']) {
        let is_whole_object = text.trim_start().starts_with('{') && text.contains("\"kind\"");
        return !is_whole_object;
    }
    let is_whole_object = all_lines().next().is_some_and(states_type) && levels.len() > 1;
    let has_values_key = all_lines()
        .filter_map(Line::entry)
        .any(|(key, _)| VALUES_KEYS.contains(&key));
    !is_whole_object
        && !has_values_key
        && !has_stray_space(text, levels)
        && !levels.iter().skip(1).any(|level| hides_sizes(text, level))
}

fn states_type(line: Line) -> bool {
    !line.is_item()
        && line
            .entry()
            .is_some_and(|(key, _)| matches!(key, "apiVersion" | "kind"))
}

/// Nobody nests by one column, so a step of one is a space too many.
fn has_stray_space(text: &str, levels: &[Level]) -> bool {
    let indent = |level: &Level| {
        let first = lines(text, level.range.clone()).next().unwrap_or_default();
        level.before.len() + first.indent
    };
    levels.iter().any(|level| indent(level) == 1) && levels.iter().all(|level| indent(level) <= 1)
}

/// Under a key that no manifest has there, it holds a count or sizes, which a cut would lose.
fn hides_sizes(text: &str, level: &Level) -> bool {
    let mut own_lines = lines(text, level.range.clone())
        .filter(|line| !line.is_comment())
        .peekable();
    let Some(column) = own_lines.peek().map(|first| first.indent) else {
        return false;
    };
    let mut is_under_unknown_key = false;
    for line in own_lines {
        let key = line.entry().map_or("", |(key, _)| key);
        if line.indent == column && !line.is_item() {
            is_under_unknown_key = line.opens_block() && !KEYS_ABOVE_SIZES.contains(&key);
        } else if is_under_unknown_key && matches!(key, "resources" | "replicas") {
            return true;
        }
    }
    false
}
