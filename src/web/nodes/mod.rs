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

use super::answer::Answer;
use super::ui::{self, Content, Tag, Tone, el};
use crate::engine::report::WorkloadReport;
use crate::engine::report::nodes::ClusterReport;
use crate::text::Language;

const SECTION_ID: &str = "nodes";

/// The section stands high when the input has nodes.
pub fn of_the_input(answer: &Answer) -> Option<Html> {
    input_has_nodes(answer).then(|| section(answer))
}

/// Otherwise it waits at the foot of the answer for a node type to be chosen.
pub fn of_the_form(answer: &Answer) -> Option<Html> {
    let has_a_point = !answer.report.workloads.is_empty() || !answer.settings.pools.is_empty();
    (has_a_point && !input_has_nodes(answer)).then(|| section(answer))
}

/// The section's conclusion, for the head of the answer.
pub fn verdict(answer: &Answer) -> Option<Tag> {
    answer
        .report
        .cluster
        .as_ref()
        .map(|cluster| ui::callout(tone(cluster), &cluster.verdict))
}

/// A way down to the section, until there are nodes to give a verdict on.
pub fn pointer(answer: &Answer) -> Option<Tag> {
    answer
        .report
        .cluster
        .is_none()
        .then(|| ui::link_button(answer.language.nodes_pointer(), ui::go_to(SECTION_ID)))
}

pub fn of_workload(say: Language, workload: &WorkloadReport) -> Option<Tag> {
    let placement = workload.placement.as_ref()?;
    let nodes = say.names(placement.eligible_nodes.iter().map(|name| &**name));
    let sentence = match placement.eligible_count {
        0 => say.nodes_placed_nowhere(placement.scheduled),
        count if count > placement.eligible_nodes.len() => {
            say.nodes_placed_widely(placement.scheduled, count as u64)
        }
        count => say.nodes_placed(placement.scheduled, count as u64, &nodes),
    };
    Some(
        ui::stack()
            .with(ui::p(sentence))
            .with(placement.message.as_deref().map(ui::quote)),
    )
}

fn input_has_nodes(answer: &Answer) -> bool {
    answer
        .report
        .cluster
        .as_ref()
        .is_some_and(|cluster| cluster.in_input)
}

fn tone(cluster: &ClusterReport) -> Tone {
    cluster.severity.map_or(Tone::Good, Tone::from)
}

fn section(answer: &Answer) -> Html {
    let (say, cluster) = (answer.language, answer.report.cluster.as_ref());
    // High on the page, it would only repeat the head of the answer.
    let verdict = cluster
        .filter(|cluster| !cluster.in_input)
        .map(|cluster| ui::verdict(tone(cluster), &cluster.verdict));
    let card = ui::section(say.nodes_title())
        .attr("id", SECTION_ID)
        .attr("tabindex", "-1");
    // The form keeps its place, and so its focus, while the answer around it comes and goes.
    let section = card.with(verdict).with(form::pools(answer));
    section
        .with(cluster.map(|cluster| details(answer, cluster)))
        .with(form::add_pool(answer))
        .html()
}

fn details(answer: &Answer, cluster: &ClusterReport) -> Vec<Html> {
    let notes: Vec<Html> = cluster
        .notes
        .iter()
        .map(|note| ui::callout(Tone::Info, note).html())
        .collect();
    let is_pending = !cluster.pending.is_empty();
    vec![
        pending::callouts(answer, cluster),
        notes.html(),
        is_pending.then(|| pending::grid(answer, true)).html(),
        (0..cluster.pools.len())
            .map(|pool| pools::fold(answer, cluster, pool))
            .collect::<Vec<_>>()
            .html(),
        (!is_pending).then(|| pending::grid(answer, false)).html(),
        headroom::scenarios(answer, cluster),
        headroom::instance_types(answer),
        cost::quotas(answer, cluster).html(),
        cost::fold(answer, cluster),
    ]
}

/// Content for a fold, which is drawn only while that is open.
fn later(
    answer: &Answer,
    draw: impl Fn(&Answer, &ClusterReport) -> Html + 'static,
) -> Box<dyn Fn() -> Html> {
    let answer = answer.clone();
    Box::new(move || {
        answer
            .report
            .cluster
            .as_ref()
            .map(|cluster| draw(&answer, cluster))
            .html()
    })
}

/// A line of a table, after its tone's sign.
fn mark(tone: Tone, content: impl Content) -> Tag {
    el("span", "mark").tone(tone).with(content)
}
