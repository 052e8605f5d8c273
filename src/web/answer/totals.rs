//! The totals: a row for each key, and a column for each moment.

use yew::Html;

use super::Answer;
use super::figure::{Value, figure_title, key_title, keys_of};
use crate::engine::kube::count::Level;
use crate::engine::report::{Figure, Report, Scope, WorkloadReport};
use crate::web::ui::{self, Column, Content, el};

/// At rest, and each later moment whose totals differ from the one before.
pub fn levels(report: &Report) -> Vec<Level> {
    let mut levels = vec![Level::Steady, Level::Max, Level::Draining];
    levels.dedup_by(|later, earlier| report.totals.at(*later) == report.totals.at(*earlier));
    levels
}

/// Of the whole input.
pub fn overall(answer: &Answer) -> Html {
    let totals = &answer.report.totals;
    let value = |level, key: &str| Value::new(key, totals.at(level).get(key), &totals.unbounded);
    let figures: Vec<_> = levels(&answer.report).into_iter().map(Figure::Total).collect();
    table(answer, &Scope::Everything, &figures, &keys_of(&totals.draining), &|figure, key| match figure {
        Figure::Total(level) => value(level, key),
        Figure::Pod | Figure::Suggested => Value::NotSet,
    })
}

/// Of one workload, from one of its pods up.
pub fn of_workload(answer: &Answer, workload: &WorkloadReport) -> Html {
    let mut levels = vec![Level::Steady, Level::Max, Level::Draining];
    levels.dedup_by_key(|level| workload.replicas.at(*level));
    let figures: Vec<_> = [Figure::Pod].into_iter().chain(levels.into_iter().map(Figure::Total)).collect();
    table(answer, &Scope::Workload(workload.id.clone()), &figures, &keys_of(&workload.per_replica), &|figure, key| {
        let amount =
            if let Figure::Total(level) = figure { workload.total(level, key) } else { workload.per_replica.get(key) };
        Value::new(key, amount, &workload.pod.unbounded)
    })
}

fn table(
    answer: &Answer,
    scope: &Scope,
    figures: &[Figure],
    keys: &[&str],
    value: &dyn Fn(Figure, &str) -> Value,
) -> Html {
    let language = answer.language;
    let mut columns = vec![Column::text(language.totals_resource())];
    columns.extend(figures.iter().map(|figure| Column::number(figure_title(language, *figure))));
    let row = |key: &&str| {
        let cells = figures.iter().map(|figure| answer.figure(value(*figure, key), scope, *figure, key));
        [key_title(language, key).html()].into_iter().chain(cells).collect()
    };
    el("div", "totals").with(ui::grid(&language.totals_title(), &columns, keys.iter().map(row).collect())).html()
}
