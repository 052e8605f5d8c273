//! Why pods stay Pending, and what would help.

use yew::Html;

use super::asked::ask;
use super::{later, mark};
use crate::engine::report::nodes::{AboutNodes, ClusterReport, Grid, GridRow};
use crate::text::{Language, Phrase, Style};
use crate::web::answer::Answer;
use crate::web::ui::{self, Column, Content, Tone, el};

/// The rest are in the grid and among the findings.
const MAX_CALLOUTS: usize = 3;

pub fn callouts(answer: &Answer, cluster: &ClusterReport) -> Html {
    let say = answer.language;
    let callout = |&index: &usize| {
        let workload = answer.report.workloads.get(index)?;
        let placement = workload.placement.as_ref()?;
        let help = ask(
            answer,
            AboutNodes::Remedies { workload: index },
            cluster.large.then(|| say.nodes_remedies_ask()),
        );
        let body = ui::stack().with(ui::p(
            say.nodes_pending_title(&workload.name, placement.pending),
        ));
        Some(
            ui::callout(
                Tone::Error,
                body.with(placement.message.as_deref().map(ui::quote))
                    .with(help),
            )
            .html(),
        )
    };
    let (shown, rest) = cluster
        .pending
        .split_at(cluster.pending.len().min(MAX_CALLOUTS));
    let more =
        (!rest.is_empty()).then(|| ui::note(say.nodes_pending_more(rest.len() as u64)).html());
    shown
        .iter()
        .filter_map(callout)
        .chain(more)
        .collect::<Vec<_>>()
        .html()
}

pub fn remedies(say: Language, remedies: &[Phrase]) -> Html {
    match remedies {
        [] => ui::p(say.nodes_remedies_none()).html(),
        _ => el("div", "")
            .with(ui::p(say.nodes_remedies(remedies.len() as u64)))
            .with(ui::bullets(remedies.iter().map(Content::html).collect()))
            .html(),
    }
}

pub fn grid(answer: &Answer, is_wanted: bool) -> Html {
    let content = later(answer, |answer, _| ask(answer, AboutNodes::Grid, None));
    ui::open_fold(
        is_wanted,
        answer.language.nodes_grid_title(),
        Html::default(),
        content,
    )
}

pub fn draw_grid(say: Language, grid: &Grid) -> Html {
    let pools = grid
        .pools
        .iter()
        .map(|pool| Phrase::styled(Style::Plain, pool));
    let columns: Vec<Column> = [say.nodes_workload()]
        .into_iter()
        .chain(pools)
        .map(Column::text)
        .collect();
    let row = |row: &GridRow| {
        let pending =
            (row.pending > 0).then(|| mark(Tone::Error, say.nodes_grid_pending(row.pending)));
        let cell = |(pods, obstacles): &(u64, Vec<Phrase>)| {
            let here = (*pods > 0).then(|| mark(Tone::Good, say.nodes_pods(*pods)));
            let open =
                (*pods == 0 && obstacles.is_empty()).then(|| ui::note(say.nodes_grid_open()));
            let tone = if row.pending > 0 {
                Tone::Error
            } else {
                Tone::Neutral
            };
            let obstacles = obstacles.iter().map(|obstacle| mark(tone, obstacle).html());
            [here.html(), open.html()]
                .into_iter()
                .chain(obstacles)
                .collect::<Vec<_>>()
                .html()
        };
        [vec![row.name.as_str().html(), pending.html()].html()]
            .into_iter()
            .chain(row.cells.iter().map(cell))
            .collect()
    };
    let table = ui::grid(
        &say.nodes_grid_title(),
        &columns,
        grid.rows.iter().map(row).collect(),
    );
    vec![
        el("div", "wordy").with(table).html(),
        grid.omission.as_ref().map(ui::note).html(),
    ]
    .html()
}
