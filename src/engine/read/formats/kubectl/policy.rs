//! The tables of quotas and LimitRanges: `describe quota`, `describe limits`, `describe namespace`
//! and `get quota`.

use std::rc::Rc;

use super::outline::Field;
use super::output::Output;
use crate::engine::model::{Body, Labels, LimitItem, LimitRange, Meta, Quota, Scope, Spanned};
use crate::engine::read::fields::parts::bounded_name;
use crate::engine::read::formats::line::Line;

pub fn read(output: &mut Output, described: Field) {
    let has_phase = matches!(
        described.get("Status").value(),
        Some("Active" | "Terminating")
    );
    let is_namespace = has_phase && !described.has("Namespace");
    let mut meta = output.meta("", "", described);
    if is_namespace {
        output.add(
            output.cluster_meta("", "Namespace", described),
            Body::Namespace,
        );
        meta.namespace = Some(meta.name.clone());
    }
    meta.labels = Labels::default();
    meta.mesh = Labels::default();

    // A namespace's description holds several quotas, each with its name and scopes above it.
    let mut scopes = Vec::new();
    for (index, line) in described.beneath.iter().copied().enumerate() {
        let following = described.beneath[index + 1..].iter().copied();
        let rows = following.skip_while(|row| row.text.starts_with("---"));
        match cells(line)[..] {
            ["Name:", name] => {
                meta.name = bounded_name(name);
                meta.span = output.span(line, name);
                scopes.clear();
            }
            ["Scopes:", ref names @ ..] => {
                scopes = names.iter().map(|name| scope(output, line, name)).collect();
            }
            ["Resource", "Used", "Hard"] => {
                let quota = Quota {
                    scopes: std::mem::take(&mut scopes),
                    ..quota(output, rows)
                };
                let meta = Meta {
                    kind: "ResourceQuota".to_owned(),
                    ..meta.clone()
                };
                output.add(meta, Body::Quota(Rc::new(quota)));
            }
            ["Type", "Resource", "Min", "Max", ..] => {
                let mut meta = Meta {
                    kind: "LimitRange".to_owned(),
                    ..meta.clone()
                };
                if is_namespace {
                    meta.name = "limits".to_owned();
                    meta.span = output.line_span(line);
                }
                output.add(meta, Body::LimitRange(Rc::new(limit_range(output, rows))));
            }
            _ => read_listed_quota(output, line),
        }
    }
}

fn cells<'a>(line: Line<'a>) -> Vec<&'a str> {
    line.text.split_ascii_whitespace().collect()
}

fn scope(output: &Output, line: Line, name: &str) -> Scope {
    let span = output.span(line, name);
    Scope {
        name: name.trim_end_matches(',').to_owned(),
        span,
        ..Scope::default()
    }
}

fn quota<'a>(output: &Output, rows: impl Iterator<Item = Line<'a>>) -> Quota {
    let mut quota = Quota::default();
    for row in rows {
        let [key, used, hard] = cells(row)[..] else {
            break;
        };
        if !add_key(output, &mut quota, row, [key, used, hard]) {
            break;
        }
    }
    quota
}

/// False if the cells hold no amounts.
fn add_key(output: &Output, quota: &mut Quota, row: Line, [key, used, hard]: [&str; 3]) -> bool {
    let (Some(used), Some(hard)) = (output.amount(key, row, used), output.amount(key, row, hard))
    else {
        return false;
    };
    quota.used.entries.push(used);
    quota.hard.entries.push(hard);
    true
}

/// A row of `kubectl get quota`, such as `budget  pods: 1/2k, requests.cpu: 1500m/2  63s`. An
/// older kubectl prints the age second.
fn read_listed_quota(output: &mut Output, row: Line) {
    let cells = cells(row);
    let mut quota = Quota::default();
    for pair in cells.windows(2) {
        if let Some(key) = pair[0].strip_suffix(':')
            && let Some((used, hard)) = pair[1].trim_end_matches(',').split_once('/')
        {
            add_key(output, &mut quota, row, [key, used, hard]);
        }
    }
    let name_cells = cells
        .iter()
        .take_while(|cell| !cell.ends_with(':') && !is_age(cell))
        .count();
    // A name, keys with their amounts, and an age leave no room for a sentence that holds such a
    // pair.
    let keys = quota.hard.entries.len();
    if keys == 0 || cells.len() > name_cells + 2 * keys + 1 {
        return;
    }
    let (namespace, name) = match cells[..name_cells] {
        [name] => (output.namespace.clone(), name),
        [namespace, name] => (Some(namespace.to_owned()), name),
        _ => return,
    };
    let name = name.strip_prefix("resourcequota/").unwrap_or(name);
    let meta = Meta {
        kind: "ResourceQuota".to_owned(),
        name: name.to_owned(),
        namespace,
        live: true,
        span: output.span(row, name),
        ..Meta::default()
    };
    output.add(meta, Body::Quota(Rc::new(quota)));
}

fn is_age(cell: &str) -> bool {
    cell.starts_with(|first: char| first.is_ascii_digit())
        && cell.ends_with(['s', 'm', 'h', 'd', 'y'])
}

fn limit_range<'a>(output: &Output, rows: impl Iterator<Item = Line<'a>>) -> LimitRange {
    let mut items: Vec<LimitItem> = Vec::new();
    for row in rows {
        let [subject, resource, ref amounts @ ..] = cells(row)[..] else {
            break;
        };
        if !matches!(subject, "Container" | "Pod" | "PersistentVolumeClaim") {
            break;
        }
        let known = items.iter().position(|item| item.subject.value == subject);
        let index = known.unwrap_or(items.len());
        if known.is_none() {
            let subject = Spanned {
                value: subject.to_owned(),
                span: output.span(row, subject),
            };
            items.push(LimitItem {
                subject,
                ..LimitItem::default()
            });
        }
        let item = &mut items[index];
        let columns = [
            &mut item.min,
            &mut item.max,
            &mut item.default_request,
            &mut item.default,
            &mut item.max_ratio,
        ];
        for (list, text) in columns.into_iter().zip(amounts) {
            list.entries.extend(output.amount(resource, row, text));
        }
    }
    LimitRange { items }
}
