//! The quotas in the input: each key's demand against its limit, and the room that is left.

use std::rc::Rc;

use yew::prelude::*;

use super::figure::rollout_badge;
use super::{Answer, plain, section_with, summary, workload};
use crate::engine::quantity::Quantity;
use crate::engine::report::{NamespaceReport, QuotaLine, QuotaReport};
use crate::text::{Language, Phrase, Style};
use crate::web::ui::{self, Bar, Column, Content, SortKey, Table, Tag, Tone, el};

pub fn section(answer: &Answer) -> Option<Html> {
    let has_quota = |namespace: &&NamespaceReport| !namespace.quotas.is_empty();
    let names: Vec<_> = answer
        .report
        .namespaces
        .iter()
        .filter(has_quota)
        .map(|it| plain(&it.name))
        .collect();
    names.first()?;
    let (answer, is_one_of_several) = (answer.clone(), names.len() > 1);
    Some(ui::chooser(
        answer.language.quotas_namespace(),
        names,
        move |index, control| {
            let Some(namespace) = answer.report.namespaces.iter().filter(has_quota).nth(index)
            else {
                return Html::default();
            };
            let verdict = namespace.verdict.as_ref().filter(|_| is_one_of_several);
            section_with(answer.language.quotas_title(), control)
                .with(verdict.map(|statement| summary::verdict(&answer, namespace, statement)))
                .with(
                    namespace
                        .quotas
                        .iter()
                        .map(|it| quota(&answer, it).html())
                        .collect::<Vec<_>>(),
                )
                .with(room(&answer, namespace))
                .html()
        },
    ))
}

pub fn quota(answer: &Answer, quota: &QuotaReport) -> Tag {
    let language = answer.language;
    let any = |holds: fn(&QuotaLine) -> bool| quota.keys.iter().any(holds);
    let (scales, rolls) = (
        any(|line| line.max != line.steady),
        any(|line| line.rollout != line.max),
    );
    let columns = [
        Some(Column::text(language.quotas_key())),
        Some(Column::text(language.quotas_use())),
        Some(Column::number(language.level_steady())),
        scales.then(|| Column::number(language.level_max())),
        rolls.then(|| Column::number(language.level_rollout())),
        Some(Column::number(language.quotas_hard())),
    ];
    let row = |line: &QuotaLine| {
        let levels = [
            ("reserved", line.elsewhere),
            ("solid", line.steady),
            ("soft", line.max),
            ("hatched", line.rollout),
        ];
        let cells = [
            Some(Phrase::styled(Style::Code, &line.key).html()),
            Some(Bar::of_levels(&levels, line.hard).html()),
            Some(demand(language, line, line.steady, Tone::Error)),
            scales.then(|| demand(language, line, line.max, Tone::Warning)),
            rolls.then(|| demand(language, line, line.rollout, Tone::Warning)),
            Some(
                el("b", "")
                    .with(ui::amount(language, &line.key, line.hard))
                    .html(),
            ),
        ];
        cells.into_iter().flatten().collect()
    };
    let legend = [
        any(|line| line.elsewhere.is_positive()).then(|| ("reserved", language.quotas_elsewhere())),
        Some(("solid", language.level_steady())),
        scales.then(|| ("soft", language.level_max())),
        rolls.then(|| ("hatched", language.level_rollout())),
        Some(("limit", language.quotas_hard())),
    ];
    let title = language.quotas_name(&quota.name);
    let scopes = (!quota.scopes.is_empty())
        .then(|| language.quotas_scopes(&language.codes(quota.scopes.iter().map(String::as_str))));
    let heading = ui::row()
        .with(el("h3", "").with(answer.reveal(&title, quota.place.as_ref())))
        .with(scopes.map(ui::note))
        .with((!quota.applies).then(|| ui::badge(Tone::Neutral, language.quotas_does_not_apply())));
    let columns: Vec<_> = columns.into_iter().flatten().collect();
    el("div", "stack quota")
        .with(heading)
        .with(ui::grid(
            &title,
            &columns,
            quota.keys.iter().map(row).collect(),
        ))
        .with(ui::legend(legend.into_iter().flatten().collect()))
}

/// A demand, marked with `tone` if it is over the quota.
fn demand(language: Language, line: &QuotaLine, amount: Quantity, tone: Tone) -> Html {
    let figure = ui::amount(language, &line.key, amount);
    if amount <= line.hard {
        return figure.html();
    }
    el("span", "over")
        .tone(tone)
        .with(figure)
        .with(ui::hidden(language.quotas_over()))
        .html()
}

/// For each workload under a quota: how many of its pods start, how many more would, and how it rolls.
fn room(answer: &Answer, namespace: &NamespaceReport) -> Option<Html> {
    let language = answer.language;
    let workloads = answer.report.workloads.iter().enumerate();
    let limited = workloads.filter(|(_, it)| {
        it.namespace == namespace.name && (it.room.is_some() || it.rollout.is_some())
    });
    let indices: Rc<[usize]> = limited.map(|(index, _)| index).collect();
    indices.first()?;
    let (drawn, sorted) = (
        (answer.clone(), indices.clone()),
        (answer.report.clone(), indices.clone()),
    );
    let cells = move |row: usize| {
        let it = &drawn.0.report.workloads[drawn.1[row]];
        vec![
            workload::link(&drawn.0, it).html(),
            workload::admitted(language, it),
            it.room
                .as_ref()
                .map(|room| language.count(room.replicas))
                .html(),
            it.room
                .as_ref()
                .map(|room| Phrase::styled(Style::Code, &room.key))
                .html(),
            it.rollout
                .map(|verdict| rollout_badge(language, verdict))
                .html(),
        ]
    };
    let sort_key = move |row: usize, column| {
        let it = &sorted.0.workloads[sorted.1[row]];
        match column {
            0 => SortKey::Text(it.name.clone()),
            1 => SortKey::Count(it.admission.admitted),
            2 => SortKey::Count(it.room.as_ref().map_or(u64::MAX, |room| room.replicas)),
            3 => SortKey::Text(
                it.room
                    .as_ref()
                    .map(|room| room.key.clone())
                    .unwrap_or_default(),
            ),
            _ => SortKey::Count(it.rollout.map_or(0, |verdict| verdict as u64)),
        }
    };
    let columns = vec![
        Column::text(language.breakdown_workload()),
        Column::number(language.quotas_start()),
        Column::number(language.quotas_room()),
        Column::text(language.quotas_runs_out()).wide_only(),
        Column::number(language.quotas_rollout()),
    ];
    let name = language.quotas_by_workload();
    let table = Table {
        name,
        columns,
        rows: indices.len(),
        cells: Rc::new(cells),
        sort_key: Rc::new(sort_key),
        sorted_by: None,
    };
    let upgrade = namespace
        .upgrade
        .filter(|_| indices.len() > 1)
        .map(|verdict| {
            el("div", "row note")
                .with(el("span", "far").with(language.quotas_upgrade()))
                .with(rollout_badge(language, verdict))
        });
    Some(vec![table.html(), upgrade.html()].html())
}
