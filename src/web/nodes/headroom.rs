//! The scenarios with the nodes that each needs, and other instance types.

use yew::Html;

use super::asked::ask;
use super::{later, mark};
use crate::engine::advise::nodes::Scenario;
use crate::engine::report::nodes::{AboutNodes, ClusterReport, Comparison, Headroom};
use crate::text::{Phrase, Style};
use crate::web::answer::Answer;
use crate::web::ui::{self, Column, Content, Tone, el};

pub fn scenarios(answer: &Answer, cluster: &ClusterReport) -> Html {
    let say = answer.language;
    let tried = cluster
        .headroom
        .iter()
        .filter_map(|headroom| headroom.pending);
    let hint = say.nodes_headroom_hint(
        tried.clone().filter(|pending| *pending == 0).count() as u64,
        tried.count() as u64,
    );
    // Someone who describes a pool wants to know how many nodes to give it.
    let is_wanted = !cluster.large && cluster.pools.iter().any(|pool| pool.estimated);
    ui::open_fold(
        is_wanted,
        say.nodes_headroom_title(),
        hint,
        later(answer, table),
    )
}

fn table(answer: &Answer, cluster: &ClusterReport) -> Html {
    let say = answer.language;
    let prompt = || cluster.large.then(|| say.nodes_work_out());
    let row = |headroom: &Headroom| {
        let scenario = headroom.scenario;
        let outcome = if headroom.pending.is_some() {
            outcome(headroom)
        } else {
            ask(answer, AboutNodes::Trial(scenario), prompt())
        };
        vec![
            headroom.title(say).html(),
            outcome,
            ask(answer, AboutNodes::NodesNeeded(scenario), prompt()),
        ]
    };
    let columns = [
        say.nodes_scenario(),
        say.nodes_outcome(),
        say.nodes_needed_title(),
    ]
    .map(Column::text);
    let table = ui::grid(
        &say.nodes_headroom_title(),
        &columns,
        cluster.headroom.iter().map(row).collect(),
    );
    vec![
        el("div", "wordy").with(table).html(),
        ui::note(say.nodes_headroom_method()).html(),
    ]
    .html()
}

pub fn outcome(headroom: &Headroom) -> Html {
    let tone = match (headroom.pending, headroom.scenario) {
        (Some(0), _) => Tone::Good,
        (_, Scenario::Rest) => Tone::Error,
        _ => Tone::Warning,
    };
    mark(tone, &headroom.message).html()
}

pub fn instance_types(answer: &Answer) -> Html {
    let say = answer.language;
    let of_pool = move |answer: &Answer, cluster: &ClusterReport, pool: usize| {
        ask(
            answer,
            AboutNodes::InstanceTypes { pool },
            cluster.large.then(|| say.nodes_work_out()),
        )
    };
    let content = later(answer, move |answer, cluster| {
        let fold = |pool: usize| {
            let name = Phrase::styled(Style::Plain, &cluster.pools[pool].name);
            ui::fold(
                name,
                later(answer, move |answer, cluster| {
                    of_pool(answer, cluster, pool)
                }),
            )
        };
        match cluster.pools.len() {
            1 => of_pool(answer, cluster, 0),
            pools => el("div", "")
                .with((0..pools).map(fold).collect::<Vec<_>>())
                .html(),
        }
    });
    ui::fold(say.nodes_types_title(), content)
}

pub fn comparison(answer: &Answer, pool: &str, types: &[Comparison]) -> Html {
    let say = answer.language;
    let in_form = answer
        .settings
        .pools
        .iter()
        .position(|own| own.name.trim() == pool && !own.is_price_tag());
    let row = |own: &Comparison| {
        let adopt = in_form
            .zip(own.nodes)
            .filter(|_| !own.current)
            .map(|(at, nodes)| {
                let kind = own.instance_type.clone();
                let onclick = answer.change(move |settings, ()| {
                    if let Some(pool) = settings.pools.get_mut(at) {
                        (pool.instance_type, pool.count) = (kind.clone(), nodes.to_string());
                    }
                });
                ui::link_button(say.nodes_types_use(), onclick)
                    .label(&say.nodes_types_use_named(&own.instance_type))
            });
        let current = own
            .current
            .then(|| ui::badge(Tone::Info, say.nodes_types_current()));
        let name = el("span", "pool-title")
            .with(own.instance_type.as_str())
            .with(current)
            .with(adopt);
        let nodes = own.nodes.map_or_else(
            || say.nodes_types_unfit().html(),
            |nodes| say.count(nodes).html(),
        );
        let [cpu, memory] = own
            .waste
            .map(|waste| own.nodes.map(|_| say.nodes_percent(waste)).html());
        vec![name.html(), nodes, cpu, memory]
    };
    let figures = [
        say.nodes_needed_title(),
        say.nodes_types_cpu(),
        say.nodes_types_memory(),
    ]
    .map(Column::number);
    let columns: Vec<Column> = [Column::text(say.nodes_instance_type())]
        .into_iter()
        .chain(figures)
        .collect();
    let table = ui::grid(
        &say.nodes_types_title(),
        &columns,
        types.iter().map(row).collect(),
    );
    let stranded = types
        .iter()
        .map(|own| own.stranded)
        .min()
        .filter(|pods| *pods > 0);
    let warning = stranded.map(|pods| ui::callout(Tone::Warning, say.nodes_types_stranded(pods)));
    vec![
        ui::note(say.nodes_types_method(pool)).html(),
        warning.html(),
        table.html(),
    ]
    .html()
}
