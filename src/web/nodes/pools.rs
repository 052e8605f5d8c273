//! A pool: its nodes one by one, or summed up when they are many.

use yew::Html;

use super::asked::ask;
use super::{later, picture};
use crate::engine::quantity::Amounts;
use crate::engine::report::nodes::{AboutNodes, ClusterReport, PoolReport, Reservation};
use crate::web::answer::Answer;
use crate::web::ui::{self, Content, Tone, el};

/// How many nodes of a pool are drawn at first, and with each request for more.
const FIRST: usize = 4;
const MORE: usize = 24;
/// With more pools than this, each starts folded.
const FEW_POOLS: usize = 3;

pub fn fold(answer: &Answer, cluster: &ClusterReport, index: usize) -> Html {
    let (say, pool) = (answer.language, &cluster.pools[index]);
    let nodes = pool.nodes as u64;
    let count = pool.instance_type.as_ref().map_or_else(
        || say.nodes_count(nodes),
        |kind| say.nodes_count_of_type(nodes, kind),
    );
    let title = el("span", "pool-title")
        .with(el("span", "").with(pool.name.as_str()))
        .with(ui::badge(Tone::Neutral, count))
        .with(pool.spot.then(|| ui::badge(Tone::Info, say.nodes_spot())))
        .with(
            pool.estimated
                .then(|| ui::badge(Tone::Neutral, say.nodes_estimated())),
        );
    let hint = match pool.load.as_slice() {
        [cpu, memory, ..] if nodes > 0 => {
            Some(say.nodes_pool_hint(cpu.requests_percent, memory.requests_percent))
        }
        _ => None,
    };
    let content = later(answer, move |answer, cluster| {
        content(answer, &cluster.pools[index], index)
    });
    ui::open_fold(cluster.pools.len() <= FEW_POOLS, title, hint, content)
}

fn content(answer: &Answer, pool: &PoolReport, index: usize) -> Html {
    let say = answer.language;
    let is_many = pool.nodes > FIRST;
    let taints = (!pool.taints.is_empty())
        .then(|| say.nodes_pool_taints(&say.codes(pool.taints.iter().map(String::as_str))));
    let size = later(answer, move |_, cluster| {
        let pool = &cluster.pools[index];
        let bars = picture::reservations(
            say,
            &Reservation::of(&pool.size, &Amounts::default(), 0),
            false,
        );
        vec![
            bars,
            pool.estimated
                .then(|| ui::note(say.nodes_size_estimate()))
                .html(),
        ]
        .html()
    });
    vec![
        taints.map(ui::note).html(),
        is_many
            .then(|| picture::summary(say, pool.nodes, pool.pods, &pool.load))
            .html(),
        is_many
            .then(|| ui::note(say.nodes_fullest(FIRST as u64, pool.nodes as u64)))
            .html(),
        (pool.nodes > 0)
            .then(|| pictures(answer, index, pool.nodes, 0))
            .html(),
        ui::fold(say.nodes_size_title(), size),
    ]
    .html()
}

fn pictures(answer: &Answer, pool: usize, nodes: usize, from: usize) -> Html {
    let to = from + if from == 0 { FIRST } else { MORE };
    let more = || {
        ui::fold(
            answer.language.nodes_show_more(),
            later(answer, move |answer, _| pictures(answer, pool, nodes, to)),
        )
    };
    vec![
        ask(answer, AboutNodes::Pictures { pool, from, to }, None),
        (to < nodes).then(more).html(),
    ]
    .html()
}
