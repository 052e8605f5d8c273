//! A change under review: `changes` for programs, and the same with more around it for people.

mod findings;
mod namespaces;
mod table;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod workloads;

use serde_json::Value as Json;

pub use findings::mark_new;
pub use table::{Difference, Review};

use super::Report;
use crate::engine::advise::compare;
use crate::engine::facts::Facts;
use crate::engine::quantity::Quantity;
use crate::text::Phrase;
use table::{Table, Value};

/// Each pair is the older version and then the newer.
pub fn review(facts: [&Facts; 2], reports: [&Report; 2]) -> (Vec<Difference>, Review) {
    let clusters = facts.map(|facts| &facts.cluster);
    let mut table = Table::new(facts[1].settings.language);
    namespaces::totals_and_verdicts(&mut table, reports.map(|report| &report.namespaces[..]));
    namespaces::policies(&mut table, clusters);
    if let Some(percents) = compare::memory_overcommit(clusters) {
        overcommit(&mut table, percents, reports);
    }
    findings::compare(&mut table, reports.map(|report| &report.findings[..]));
    workloads::compare(&mut table, clusters);
    table.review.summary = summary(&table, reports);
    (table.changes, table.review)
}

fn overcommit(table: &mut Table, percents: [u64; 2], reports: [&Report; 2]) {
    if percents[0] == percents[1] {
        return;
    }
    let language = table.language;
    table.record(
        "memoryOvercommit",
        "cluster",
        None,
        percents.map(Value::Count),
    );
    let cells = [0, 1].map(|version| {
        let percent = language.compare_percent(percents[version]);
        let without_limit = &reports[version].totals.unbounded;
        if without_limit.iter().any(|resource| resource == "memory") {
            language.compare_at_least(&percent)
        } else {
            percent
        }
    });
    let what = language.compare_overcommit();
    table.row(language.compare_cluster(), what, cells, Phrase::default());
}

fn summary(table: &Table, reports: [&Report; 2]) -> Phrase {
    let language = table.language;
    let is_complete = reports.iter().all(|report| report.complete);
    let mut sentences = Vec::new();
    let [before, after] = reports.map(|report| report.total("requests.cpu"));
    if before != after {
        let difference = table.difference("requests.cpu", before, after);
        sentences.push(language.compare_cpu(before, after, &difference));
    }
    let [before, after] = reports.map(|report| report.total("requests.memory"));
    if before != after {
        let difference = table.difference("requests.memory", before, after);
        sentences.push(language.compare_memory(before, after, &difference));
    }
    if sentences.is_empty() {
        sentences.push(if !table.is_empty() {
            language.compare_same_requests()
        } else if figures(reports[0]) != figures(reports[1]) {
            language.compare_other_differences()
        } else if is_complete {
            language.compare_same()
        } else {
            language.compare_same_so_far()
        });
    }
    if !is_complete {
        sentences.push(language.compare_incomplete());
    }
    language.sentences(sentences)
}

/// What a report says about workloads, namespaces and nodes, however its input was written.
///
/// "Nothing changes" rests on this, so it stays true for a figure that has no row in the table.
fn figures(report: &Report) -> Json {
    let parts = (&report.workloads, &report.namespaces, &report.nodes);
    normalized(serde_json::to_value(parts).unwrap_or_default())
}

/// Drops places and the spelling of amounts, and sorts lists of named things.
fn normalized(value: Json) -> Json {
    match value {
        Json::Object(mut fields) => {
            for about_spelling in ["place", "defaulted", "suggested", "reasons"] {
                fields.remove(about_spelling);
            }
            let fields = fields.into_iter();
            fields
                .map(|(key, value)| (key, normalized(value)))
                .collect()
        }
        Json::Array(items) => {
            let mut items: Vec<Json> = items.into_iter().map(normalized).collect();
            items.sort_by_cached_key(|item| (item["id"].to_string(), item["name"].to_string()));
            Json::Array(items)
        }
        Json::String(text) => match text.parse::<Quantity>() {
            Ok(amount) => Json::String(amount.millis().to_string()),
            Err(_) => Json::String(text),
        },
        other => other,
    }
}
