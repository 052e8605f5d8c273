//! The Nodes section of an answer, and the Calculator's "how many fit on a node?".

mod asked;
mod calculator;
mod cost;
mod form;
mod headroom;
mod pending;
mod picture;
mod pools;

use yew::Html;

pub use calculator::on_a_node;

use super::manifest::Answer;
use super::ui::{self, Content, Tag, Tone, el};
use crate::engine::report::nodes::ClusterReport;

pub fn section(answer: &Answer) -> Option<Html> {
    let (say, cluster) = (answer.language, answer.report.cluster.as_ref());
    if cluster.is_none() && answer.report.workloads.is_empty() {
        return None;
    }
    let verdict = cluster.map(|cluster| ui::verdict(cluster.severity.map_or(Tone::Good, Tone::from), &cluster.verdict));
    // The form keeps its place, and so its focus, while the answer around it comes and goes.
    let section = ui::section(say.nodes_title()).with(verdict).with(form::pools(answer));
    Some(section.with(cluster.map(|cluster| details(answer, cluster))).with(form::add_pool(answer)).html())
}

fn details(answer: &Answer, cluster: &ClusterReport) -> Vec<Html> {
    let notes: Vec<Html> = cluster.notes.iter().map(|note| ui::callout(Tone::Info, note).html()).collect();
    let folds = el("div", "")
        .with((0..cluster.pools.len()).map(|pool| pools::fold(answer, cluster, pool)).collect::<Vec<_>>())
        .with(pending::grid(answer))
        .with(headroom::scenarios(answer, cluster))
        .with(headroom::instance_types(answer))
        .with(cost::quotas(answer, cluster))
        .with(cost::fold(answer, cluster));
    vec![pending::callouts(answer, cluster), notes.html(), folds.html()]
}

/// Content for a fold, which is drawn only while that is open.
fn later(answer: &Answer, draw: impl Fn(&Answer, &ClusterReport) -> Html + 'static) -> Box<dyn Fn() -> Html> {
    let answer = answer.clone();
    Box::new(move || answer.report.cluster.as_ref().map(|cluster| draw(&answer, cluster)).html())
}

/// A line of a table, after its tone's sign.
fn mark(tone: Tone, content: impl Content) -> Tag {
    el("span", "mark").tone(tone).with(content)
}
