//! The Calculator's answer.

use yew::prelude::*;

use super::{backwards, edit, suffixes};
use crate::engine::model::Qos;
use crate::engine::report::WorkloadReport;
use crate::web::answer::{Answer, policy, rollout, summary, totals, workload};
use crate::web::nodes;
use crate::web::runtime;
use crate::web::state::Page;
use crate::web::ui::{self, Content, Tag, Tone, el};

/// The rules whose findings no single field can tell.
const RULES_ACROSS_FIELDS: [&str; 2] = ["request-above-limit", "invalid"];

pub fn view(page: &Page, answer: &Answer) -> Html {
    let (language, app) = (answer.language, answer.report.workloads.first());
    let refusals = answer
        .report
        .findings
        .iter()
        .filter(|finding| RULES_ACROSS_FIELDS.contains(&finding.rule.as_str()));
    let refusals: Vec<_> = refusals
        .map(|finding| ui::callout(Tone::Error, &finding.message).html())
        .collect();
    let card = el("section", "card")
        .label(&language.answer_title())
        .with(
            el("div", "stack")
                .attr("role", "status")
                .with(summary::headline(answer))
                .with(summary::all_verdicts(answer))
                .with(refusals),
        )
        .with(app.map(|app| vec![qos(page, app).html(), totals::of_workload(answer, app)]));
    vec![card.html(), depth(page, answer).html()].html()
}

fn qos(page: &Page, app: &WorkloadReport) -> Tag {
    let language = page.language();
    let guarantee = (app.qos != Qos::Guaranteed).then(|| {
        let button = ui::button(
            language.calculator_make_guaranteed(),
            edit(page, |form, ()| form.make_guaranteed()),
        );
        el("div", "offer")
            .with(button)
            .with(ui::note(language.calculator_guaranteed_how()))
    });
    let consequence =
        (app.qos == Qos::Guaranteed).then(|| ui::note(language.workload_guaranteed_price()));
    ui::stack()
        .with(workload::qos(language, app))
        .with(guarantee)
        .with(consequence)
}

/// All that is folded away.
fn depth(page: &Page, answer: &Answer) -> Tag {
    let language = answer.language;
    let namespace = answer
        .report
        .namespaces
        .iter()
        .enumerate()
        .find(|(_, own)| !own.suggested_policy.is_empty());
    let quota = namespace.map(|(index, namespace)| {
        let (answer, brief) = (
            answer.clone(),
            policy::in_brief(language, &namespace.suggested.hard),
        );
        ui::fold_with_hint(language.calculator_quota(), brief, move || {
            policy::view(&answer, index)
        })
    });
    let rolls = answer
        .report
        .workloads
        .first()
        .filter(|app| app.rollout_plan.replicas > 0)
        .map(|_| {
            let answer = answer.clone();
            ui::fold_with_hint(
                language.calculator_rollout(),
                language.rollout_hint(),
                move || rollout::view(&answer, &answer.report.workloads[0]),
            )
        });
    let writing = page.clone();
    el("div", "card")
        .with(quota)
        .with(backwards::fold(page, answer))
        .with(rolls)
        .with(
            answer
                .report
                .workloads
                .first()
                .map(|app| nodes::on_a_node(language, app)),
        )
        .with(ui::fold_with_hint(
            language.calculator_snippet(),
            language.calculator_snippet_hint(),
            move || snippets(&writing),
        ))
        .with(suffixes::fold(page))
        .with(runtime::fold(answer))
}

fn snippets(page: &Page) -> Html {
    let (form, language) = (&page.state.form, page.language());
    let snippet = |index: usize| {
        let text = form.containers[index].resources();
        ui::code(
            language,
            language.calculator_snippet_of(&form.container_name(index)),
            if text.is_empty() {
                "resources: {}\n"
            } else {
                &text
            },
        )
    };
    (0..form.containers.len())
        .map(snippet)
        .collect::<Vec<_>>()
        .html()
}
