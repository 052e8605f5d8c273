//! The totals: a row for each key, and a column for each moment.

use yew::Html;

use super::Answer;
use super::figure::{Value, figure_title, key_title, keys_of};
use crate::engine::kube::count::Level;
use crate::engine::quantity::Quantity;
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
    let table = Totals {
        scope: Scope::Everything,
        figures: levels(&answer.report)
            .into_iter()
            .map(Figure::Total)
            .collect(),
        unbounded: &totals.unbounded,
        amount: &|figure, key| {
            if let Figure::Total(level) = figure {
                totals.at(level).get(key)
            } else {
                None
            }
        },
    };
    table.view(answer, &keys_of(&totals.draining))
}

/// Of one workload, from one of its pods up.
pub fn of_workload(answer: &Answer, workload: &WorkloadReport) -> Html {
    let mut levels = vec![Level::Steady, Level::Max, Level::Draining];
    levels.dedup_by_key(|level| workload.replicas.at(*level));
    let table = Totals {
        scope: Scope::Workload(workload.id.clone()),
        figures: [Figure::Pod]
            .into_iter()
            .chain(levels.into_iter().map(Figure::Total))
            .collect(),
        unbounded: &workload.pod.unbounded,
        amount: &|figure, key| match figure {
            Figure::Total(level) => workload.total(level, key),
            Figure::Pod | Figure::Suggested => workload.per_replica.get(key),
        },
    };
    table.view(answer, &keys_of(&workload.per_replica))
}

struct Totals<'a> {
    scope: Scope,
    figures: Vec<Figure>,
    unbounded: &'a [String],
    amount: &'a dyn Fn(Figure, &str) -> Option<Quantity>,
}

impl Totals<'_> {
    fn view(&self, answer: &Answer, keys: &[&str]) -> Html {
        let language = answer.language;
        let mut columns = vec![Column::text(language.totals_resource())];
        columns.extend(
            self.figures
                .iter()
                .map(|figure| Column::number(figure_title(language, *figure))),
        );
        let row = |key: &&str| {
            let cells = self
                .figures
                .iter()
                .map(|figure| self.cell(answer, *figure, key));
            [key_title(language, key).html()]
                .into_iter()
                .chain(cells)
                .collect()
        };
        el("div", "totals")
            .with(ui::grid(
                &language.totals_title(),
                &columns,
                keys.iter().map(row).collect(),
            ))
            .html()
    }

    /// One container without a limit makes a total unbounded. The sum of the others is still what a quota counts.
    fn cell(&self, answer: &Answer, figure: Figure, key: &str) -> Html {
        let amount = (self.amount)(figure, key);
        let value = Value::new(key, amount, self.unbounded);
        let partial =
            amount.filter(|amount| amount.is_positive() && matches!(value, Value::Unbounded));
        let partial =
            partial.map(|amount| ui::note(answer.language.totals_where_set((key, amount))));
        vec![
            answer.figure(value, &self.scope, figure, key),
            partial.html(),
        ]
        .html()
    }
}
