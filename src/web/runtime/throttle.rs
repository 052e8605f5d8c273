//! One request's work under a CPU limit, period by period.

use yew::prelude::*;

use super::inspect::Trial;
use crate::engine::kube::runtime::cgroup::PERIOD_MICROS;
use crate::engine::kube::runtime::throttle::{Run, limit_without_stall, micros, milliseconds};
use crate::engine::quantity::{Dimension, Quantity};
use crate::engine::report::WorkloadReport;
use crate::engine::report::runtime::Inspection;
use crate::text::Language;
use crate::web::ui::{self, Bar, Content, Tag, Tone, editing, el};

const USUAL_WORK_MILLIS: u64 = 50;
/// Further stalls are counted, and not drawn.
const MAX_DRAWN: u64 = 9;

pub fn view(
    language: Language,
    workload: &WorkloadReport,
    inspection: &Inspection,
    trial: &UseStateHandle<Trial>,
) -> Html {
    let limits = &inspection.cpu_limits;
    let chosen = trial
        .container
        .filter(|at| *at < limits.len())
        .or(limits.iter().rposition(Option::is_some))
        .unwrap_or(0);
    let own_limit = limits.get(chosen).copied().flatten();
    let limit = trial.limit.or(own_limit).unwrap_or_default();
    let (threads, work) = (
        trial.threads.unwrap_or(1),
        micros(trial.work_millis.unwrap_or(USUAL_WORK_MILLIS)),
    );
    let run = Run::under(limit, threads, work);

    let container = (workload.containers.len() > 1).then(|| {
        let names = workload
            .containers
            .iter()
            .map(|own| own.name.clone())
            .collect();
        let choose = editing(trial, |trial, at| {
            (trial.container, trial.limit) = (Some(at), None)
        });
        ui::field(
            language.runtime_container(),
            ui::select(&language.runtime_container(), names, Some(chosen), choose),
        )
    });
    let fields = [
        ui::amount_input(
            language,
            language.throttle_limit(),
            "cpu",
            trial.limit.or(own_limit),
            editing(trial, |trial, limit| trial.limit = limit),
        ),
        ui::number_input(
            language,
            language.throttle_threads(),
            Some(threads),
            editing(trial, |trial, threads| trial.threads = threads),
        ),
        ui::number_input(
            language,
            language.throttle_work(),
            trial.work_millis.or(Some(USUAL_WORK_MILLIS)),
            editing(trial, |trial, work| trial.work_millis = work),
        ),
    ];
    let fields = fields
        .into_iter()
        .fold(ui::row().with(container), |row, input| {
            row.with(ui::labelled(input))
        });

    let (work_shown, elapsed) = (milliseconds(work), milliseconds(run.elapsed()));
    let verdict = match run.stalls {
        0 => ui::verdict(Tone::Good, language.throttle_fits(work_shown, elapsed)),
        _ => ui::verdict(
            Tone::Warning,
            language.throttle_stalls(work_shown, limit, elapsed, milliseconds(run.added())),
        ),
    };
    let details = (run.stalls > 0).then(|| {
        let [burst, stall, tail] = [run.burst, run.stall(), run.tail].map(milliseconds);
        let enough = limit_without_stall(threads, work).for_manifest(Dimension::Cores);
        let told = language.throttle_picture(run.stalls, burst, stall, tail);
        let fills = vec![
            ("solid", language.throttle_running()),
            ("reserved", language.throttle_stalled()),
        ];
        let legend = ui::legend(fills).with(el("span", "").with(language.throttle_period()));
        let picture = periods(language, run).attr("role", "img").label(&told);
        vec![
            picture.html(),
            legend.html(),
            ui::note(language.sentences([told, language.throttle_enough(&enough)])).html(),
        ]
    });
    vec![
        verdict.attr("role", "status").html(),
        details.html(),
        fields.html(),
    ]
    .html()
}

fn periods(language: Language, run: Run) -> Tag {
    let time = |micros: u64| Quantity::from_units(micros.into());
    let period = |running, stalled| {
        let parts = vec![("solid", time(running)), ("reserved", time(stalled))];
        Bar {
            whole: time(PERIOD_MICROS),
            parts,
            ..Bar::default()
        }
        .html()
    };
    let stalls: Vec<_> = (0..run.stalls.min(MAX_DRAWN))
        .map(|_| period(run.burst, run.stall()))
        .collect();
    let count = (run.stalls > MAX_DRAWN)
        .then(|| el("span", "note").with(format!("… ×{}", language.count(run.stalls))));
    el("div", "periods")
        .with(stalls)
        .with(count)
        .with(period(run.tail, 0))
}
