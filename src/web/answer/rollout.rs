//! A rollout, drawn: old, terminating and new pods over time, under the quota's line.

use yew::prelude::*;

use super::figure::rollout_badge;
use super::{Answer, plain};
use crate::engine::kube::rollout::{Frame, Verdict};
use crate::engine::quantity::Quantity;
use crate::engine::report::{Assumed, WorkloadReport};
use crate::web::ui::{self, Content, Tag, el};

pub fn section(answer: &Answer) -> Option<Html> {
    let rolls = |it: &WorkloadReport| it.rollout_plan.overlapping && it.rollout_plan.replicas > 0;
    let workloads = &answer.report.workloads;
    // Those that a quota holds back come first.
    let verdicts = [
        Some(Verdict::Stuck),
        Some(Verdict::Slow),
        Some(Verdict::Fits),
        None,
    ];
    let having = |verdict| {
        (0..workloads.len())
            .filter(move |&at| rolls(&workloads[at]) && workloads[at].rollout == verdict)
    };
    let rolling: Vec<usize> = verdicts.into_iter().flat_map(having).collect();
    let is_held_back = workloads[*rolling.first()?].rollout > Some(Verdict::Fits);

    let (answer, language) = (answer.clone(), answer.language);
    let fold = ui::open_fold(
        is_held_back,
        language.rollout_title(),
        language.rollout_hint(),
        move || {
            let is_spread = answer.report.namespaces.len() > 1;
            let name = |it: &WorkloadReport| {
                if is_spread {
                    plain(&[&*it.namespace, &it.name].join("/"))
                } else {
                    plain(&it.name)
                }
            };
            let names = rolling
                .iter()
                .map(|&at| name(&answer.report.workloads[at]))
                .collect();
            let (answer, rolling) = (answer.clone(), rolling.clone());
            ui::chooser(
                language.breakdown_workload(),
                names,
                move |index, control| {
                    vec![
                        ui::row().with(control).html(),
                        view(&answer, &answer.report.workloads[rolling[index]]),
                    ]
                    .html()
                },
            )
        },
    );
    Some(
        el("section", "card")
            .label(&language.rollout_title())
            .with(fold)
            .html(),
    )
}

pub fn view(answer: &Answer, workload: &WorkloadReport) -> Html {
    let (language, plan) = (answer.language, workload.rollout_plan);
    let height = language.rollout_height(
        &workload.name,
        plan.replicas,
        plan.draining(),
        plan.surge,
        plan.unavailable,
    );
    let under_quota =
        workload
            .rollout
            .zip(workload.most_pods())
            .map(|(verdict, most)| match verdict {
                Verdict::Fits => language.rollout_has_room(most),
                Verdict::Slow => language.rollout_is_slow(most),
                Verdict::Stuck => language.rollout_is_stuck(most),
            });
    let under_quota = under_quota.or(workload
        .admission
        .refused_by
        .map(|_| language.rollout_is_refused()));
    let sentence = ui::p(
        workload
            .rollout
            .map(|verdict| rollout_badge(language, verdict)),
    )
    .with(" ")
    .with(language.sentences([height].into_iter().chain(under_quota)));
    vec![
        sentence.html(),
        drawing(answer, workload).html(),
        times(answer).html(),
    ]
    .html()
}

fn drawing(answer: &Answer, workload: &WorkloadReport) -> Option<Tag> {
    let (language, plan) = (answer.language, workload.rollout_plan);
    let (frames, height) = (plan.frames(), plan.draining());
    let end = frames.last()?.second;
    // A line far above the pods would flatten them.
    let line = workload
        .most_pods()
        .filter(|most| *most <= height.saturating_mul(2));
    let pods = |count: u64| Quantity::from_units(count.into());
    let share = |side: &str, count| {
        format!(
            "{side}:{}",
            ui::share(pods(count), pods(height.max(line.unwrap_or(0))))
        )
    };
    let column = |frame: &Frame| {
        let parts = [
            ("soft", frame.old),
            ("reserved", frame.terminating),
            ("solid", frame.new),
        ];
        let parts = parts.map(|(fill, count)| {
            el("span", "")
                .attr("data-fill", fill)
                .attr("style", share("height", count))
                .html()
        });
        let title = language.rollout_frame(frame.second, frame.old, frame.terminating, frame.new);
        el("span", "wave")
            .attr("title", title.to_string())
            .with(Vec::from(parts))
            .html()
    };
    let tick = |count| {
        el("span", "tick")
            .attr("style", share("bottom", count))
            .with(language.count(count))
    };
    let quota = line.map(|most| {
        el("span", "ceiling")
            .attr("style", share("bottom", most))
            .with(el("span", "").with(language.rollout_line(most)))
    });
    let plot = el("div", "plot")
        .attr("role", "img")
        .label(&language.rollout_picture(plan.replicas, height, end))
        .with(frames.iter().map(column).collect::<Vec<_>>())
        .with(tick(plan.replicas))
        .with((height > plan.replicas).then(|| tick(height)))
        .with(quota);
    let axis = el("div", "axis")
        .with(el("span", "").with(language.rollout_seconds(0)))
        .with(el("span", "").with(language.rollout_seconds(end)));
    let legend = vec![
        ("soft", language.rollout_old()),
        ("reserved", language.rollout_terminating()),
        ("solid", language.rollout_new()),
    ];
    Some(
        el("figure", "rollout")
            .with(plot)
            .with(axis)
            .with(ui::legend(legend)),
    )
}

/// The two guesses that every rollout rests on. An empty field shows what the workloads imply.
pub fn times(answer: &Answer) -> Tag {
    let (language, settings) = (answer.language, &answer.settings);
    let field = |name, what, value, change| {
        let implied = answer
            .report
            .assumptions
            .iter()
            .find(|it| it.what == what)
            .map(|it| it.value.clone());
        ui::inline_field(
            ui::number_input(language, name, value, change)
                .placeholder(implied.unwrap_or_default()),
        )
    };
    let start = answer.change(|settings, seconds| settings.start_seconds = seconds);
    let stop = answer.change(|settings, seconds| settings.stop_seconds = seconds);
    ui::row()
        .with(field(
            language.rollout_start(),
            Assumed::StartSeconds,
            settings.start_seconds,
            start,
        ))
        .with(field(
            language.rollout_stop(),
            Assumed::StopSeconds,
            settings.stop_seconds,
            stop,
        ))
}
