//! What the nodes cost, and what the quotas promise of them.

use yew::Html;

use super::{form, later, mark};
use crate::engine::report::nodes::{ClusterReport, Cost, CostLine, QuotaPromise};
use crate::text::{Language, Phrase};
use crate::web::answer::Answer;
use crate::web::ui::{self, Bar, Column, Content, Tone};

const MAX_LINES: usize = 50;

pub fn quotas(answer: &Answer, cluster: &ClusterReport) -> Option<Html> {
    let say = answer.language;
    cluster.quotas.first()?;
    let hint = match cluster.quotas.iter().any(|promise| promise.exposed) {
        true => mark(Tone::Warning, say.nodes_quotas_exposed()),
        false => mark(Tone::Good, say.nodes_quotas_safe()),
    };
    let promise = |promise: &QuotaPromise| {
        let fill = if promise.exposed { "warning" } else { "solid" };
        let (whole, limit) = (
            promise.total.max(promise.allocatable),
            Some(promise.allocatable),
        );
        vec![
            ui::p(&promise.message).html(),
            Bar {
                whole,
                limit,
                parts: vec![(fill, promise.total)],
                description: None,
            }
            .html(),
        ]
        .html()
    };
    let content = later(answer, move |_, cluster| {
        let key = ui::legend(vec![("limit", say.nodes_size_allocatable())]);
        cluster
            .quotas
            .iter()
            .map(promise)
            .chain([key.html(), ui::note(say.nodes_quotas_caveat()).html()])
            .collect::<Vec<_>>()
            .html()
    });
    Some(ui::fold_with_hint(say.nodes_quotas_title(), hint, content))
}

pub fn fold(answer: &Answer, cluster: &ClusterReport) -> Html {
    let say = answer.language;
    let hint = cluster
        .cost
        .as_ref()
        .map(|cost| say.nodes_cost_hint(&say.money(cost.total)));
    let content = later(answer, move |answer, cluster| {
        let bill = cluster.cost.as_ref().map_or_else(
            || ui::note(say.nodes_cost_none()).html(),
            |cost| bill(say, cost),
        );
        vec![form::prices(answer, cluster), bill].html()
    });
    ui::fold_with_hint(say.nodes_cost_title(), hint, content)
}

fn bill(say: Language, cost: &Cost) -> Html {
    let table = |by: Phrase, lines: &[CostLine], idle: Option<&CostLine>| {
        let row = |name: Html, line: &CostLine| {
            vec![
                name,
                say.money(line.cost).html(),
                say.nodes_percent(line.percent).html(),
            ]
        };
        let (shown, rest) = lines.split_at(lines.len().min(MAX_LINES));
        let mut rows: Vec<_> = shown
            .iter()
            .map(|line| row(line.name.as_str().html(), line))
            .collect();
        rows.extend((!rest.is_empty()).then(|| {
            vec![
                say.nodes_cost_more(rest.len() as u64).html(),
                Html::default(),
                Html::default(),
            ]
        }));
        rows.extend(idle.map(|idle| row(say.nodes_cost_idle().html(), idle)));
        let columns = [
            Column::text(by.clone()),
            Column::number(say.nodes_cost_monthly()),
            Column::number(say.nodes_cost_share()),
        ];
        ui::el("div", "bill")
            .with(ui::grid(&by, &columns, rows))
            .html()
    };
    vec![
        ui::p(cost.summary(say)).html(),
        table(say.nodes_pool(), &cost.pools, None),
        table(say.nodes_namespace(), &cost.namespaces, Some(&cost.idle)),
        table(say.nodes_workload(), &cost.workloads, Some(&cost.idle)),
        ui::note(say.nodes_cost_method()).html(),
    ]
    .html()
}
