//! The tables of quotas and LimitRanges: `describe quota`, `describe limits`, `describe namespace` and `get quota`.

use std::rc::Rc;

use super::{Field, Line, Output};
use crate::engine::model::{Body, LimitItem, LimitRange, Meta, Quota, Scope, Spanned};
use crate::engine::read::fields::parts::bounded_name;

pub fn read(output: &mut Output, described: Field) {
    let is_namespace = matches!(
        described.get("Status").value(),
        Some("Active" | "Terminating")
    ) && !described.get("Namespace").exists();
    let mut meta = output.meta("Namespace", described, "pasted");
    if is_namespace {
        output.add(
            Meta {
                namespace: None,
                ..meta.clone()
            },
            Body::Namespace,
        );
        meta.namespace = Some(meta.name.clone());
    }
    (meta.labels, meta.mesh) = Default::default();
    let mut scopes = Vec::new();
    for (index, line) in described.beneath.iter().enumerate() {
        let rows = described.beneath[index + 1..]
            .iter()
            .copied()
            .skip_while(|row| row.text.starts_with("---"));
        match cells(*line)[..] {
            ["Name:", name] => {
                (meta.name, meta.span, scopes) =
                    (bounded_name(name), output.span(*line, name), Vec::new())
            }
            ["Scopes:", ref names @ ..] => {
                let scope = |name: &&str| Scope {
                    name: name.trim_end_matches(',').to_owned(),
                    span: output.span(*line, name),
                    ..Scope::default()
                };
                scopes = names.iter().map(scope).collect();
            }
            ["Resource", "Used", "Hard"] => {
                let mut quota = Quota {
                    scopes: std::mem::take(&mut scopes),
                    ..Quota::default()
                };
                for row in rows {
                    let [key, used, hard] = cells(row)[..] else {
                        break;
                    };
                    let Some(()) = add_key(output, &mut quota, row, [key, used, hard]) else {
                        break;
                    };
                }
                output.add(
                    Meta {
                        kind: "ResourceQuota".to_owned(),
                        ..meta.clone()
                    },
                    Body::Quota(Rc::new(quota)),
                );
            }
            ["Type", "Resource", "Min", "Max", ..] => {
                let mut meta = Meta {
                    kind: "LimitRange".to_owned(),
                    ..meta.clone()
                };
                if is_namespace {
                    (meta.name, meta.span) = ("limits".to_owned(), output.span(*line, line.text));
                }
                let limits = limit_range(output, rows);
                output.add(meta, Body::LimitRange(Rc::new(limits)));
            }
            _ => listed_quota(output, *line),
        }
    }
}

fn cells<'a>(line: Line<'a>) -> Vec<&'a str> {
    line.text.split_ascii_whitespace().collect()
}

fn add_key(
    output: &Output,
    quota: &mut Quota,
    row: Line,
    [key, used, hard]: [&str; 3],
) -> Option<()> {
    let (used, hard) = (
        output.amount(key, row, used)?,
        output.amount(key, row, hard)?,
    );
    quota.used.entries.push(used);
    quota.hard.entries.push(hard);
    Some(())
}

/// A row of `kubectl get quota`, such as `budget  pods: 1/2k, requests.cpu: 1500m/2  63s`. Its age was once second.
fn listed_quota(output: &mut Output, row: Line) {
    let cells = cells(row);
    let mut quota = Quota::default();
    for pair in cells.windows(2) {
        if let (Some(key), Some((used, hard))) = (
            pair[0].strip_suffix(':'),
            pair[1].trim_end_matches(',').split_once('/'),
        ) {
            add_key(output, &mut quota, row, [key, used, hard]);
        }
    }
    let is_age = |cell: &str| {
        cell.starts_with(|c: char| c.is_ascii_digit()) && cell.ends_with(['s', 'm', 'h', 'd', 'y'])
    };
    let names: Vec<&str> = cells
        .iter()
        .copied()
        .take_while(|cell| !cell.ends_with(':') && !is_age(cell))
        .collect();
    // A name, keys and their amounts, and an age leave no room for a sentence that merely holds such a pair.
    let is_row = !quota.hard.entries.is_empty()
        && cells.len() <= names.len() + 2 * quota.hard.entries.len() + 1;
    let (namespace, name) = match names[..] {
        [name] if is_row => (output.namespace.clone(), name),
        [namespace, name] if is_row => (Some(namespace.to_owned()), name),
        _ => return,
    };
    let name = name.strip_prefix("resourcequota/").unwrap_or(name);
    let (kind, span) = ("ResourceQuota".to_owned(), output.span(row, name));
    let meta = Meta {
        kind,
        name: name.to_owned(),
        namespace,
        live: true,
        span,
        ..Meta::default()
    };
    output.add(meta, Body::Quota(Rc::new(quota)));
}

fn limit_range<'a>(output: &Output, rows: impl Iterator<Item = Line<'a>>) -> LimitRange {
    let mut items: Vec<LimitItem> = Vec::new();
    for row in rows {
        let [
            subject @ ("Container" | "Pod" | "PersistentVolumeClaim"),
            resource,
            ref amounts @ ..,
        ] = cells(row)[..]
        else {
            break;
        };
        let at = items
            .iter()
            .position(|item| item.subject.value == subject)
            .unwrap_or_else(|| {
                let subject = Spanned {
                    value: subject.to_owned(),
                    span: output.span(row, subject),
                };
                items.push(LimitItem {
                    subject,
                    ..LimitItem::default()
                });
                items.len() - 1
            });
        let LimitItem {
            min,
            max,
            default_request,
            default,
            max_ratio,
            ..
        } = &mut items[at];
        for (list, text) in [min, max, default_request, default, max_ratio]
            .into_iter()
            .zip(amounts)
        {
            list.entries.extend(output.amount(resource, row, text));
        }
    }
    LimitRange { items }
}
