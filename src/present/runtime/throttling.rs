//! One request's work under a CPU limit, period by period.

use crate::engine::kube::runtime::cgroup::PERIOD_MICROS;
use crate::engine::kube::runtime::throttle::{Run, limit_without_stall, micros, milliseconds};
use crate::engine::quantity::{Dimension, Quantity};
use crate::engine::report::runtime::Inspection;
use crate::present::bar::{Bar, Fill, Legend};
use crate::present::change::Change;
use crate::present::controls::{Input, Picker};
use crate::present::field::Field;
use crate::present::presenter::Presenter;
use crate::present::statement::{Statement, Tone};
use crate::present::table::plain;
use crate::text::{Language, Phrase};

/// Further stalls are counted, and not drawn.
const MAX_DRAWN: u64 = 9;

pub struct Throttling {
    pub container: Option<Picker>,
    pub inputs: Vec<Input>,
    /// None while a field is refused.
    pub verdict: Option<Statement>,
    /// None if the work is not stalled.
    pub periods: Option<Periods>,
}

pub struct Periods {
    pub stalled: Vec<Bar>,
    /// How many there are in all, if not all are drawn.
    pub count: Option<String>,
    pub last: Bar,
    pub legend: Legend,
    pub description: Phrase,
}

impl Presenter<'_> {
    /// For the workload at `index`.
    pub fn throttling(self, index: usize, inspection: &Inspection) -> Option<Throttling> {
        let (language, workload) = (self.language, &self.report.workloads[index]);
        let (containers, limits) = (&workload.containers, &inspection.cpu_limits);
        let wanted = self.choices.what_ifs.container.as_ref();
        let chosen = containers
            .iter()
            .position(|container| Some(&container.name) == wanted);
        let chosen = chosen
            .or(limits.iter().rposition(Option::is_some))
            .unwrap_or(0);
        let written = limits.get(chosen).copied().flatten();

        let field = Field::CpuLimitToTry {
            workload: workload.id.clone(),
            container: containers.get(chosen)?.name.clone(),
            written,
        };
        let usual = written.map(|limit| limit.for_manifest(Dimension::Cores));
        let limit = self.what_if(field, &usual.unwrap_or_default());
        let threads = self.what_if(Field::Threads, "1");
        let work = self.what_if(Field::WorkMillis, "50");

        let (mut verdict, mut periods) = (None, None);
        if let (false, Some(threads), Some(work)) =
            (limit.is_refused, threads.count(), work.count())
        {
            let (limit, work) = (limit.amount().unwrap_or_default(), micros(work));
            let run = Run::under(limit, threads, work);
            verdict = Some(judge(language, run, limit, work));
            if run.stalls > 0 {
                periods = Some(draw(language, run, limit_without_stall(threads, work)));
            }
        }
        let names = containers.iter().map(|container| &container.name);
        let options = names.map(|name| (plain(name), Change::Container(name.clone())));
        Some(Throttling {
            container: Picker::new(language.runtime_container(), options.collect(), chosen),
            inputs: vec![limit, threads, work],
            verdict,
            periods,
        })
    }
}

fn judge(language: Language, run: Run, limit: Quantity, work: u64) -> Statement {
    let [work, elapsed, added] = [work, run.elapsed(), run.added()].map(milliseconds);
    match run.stalls {
        0 => Tone::Good.says(language.throttle_fits(work, elapsed)),
        _ => Tone::Warning.says(language.throttle_stalls(work, limit, elapsed, added)),
    }
}

fn draw(language: Language, run: Run, enough: Quantity) -> Periods {
    let time = |micros: u64| Quantity::from_units(micros.into());
    let period = |running, stalled| {
        let parts = [
            (Fill::Solid, time(running)),
            (Fill::Reserved, time(stalled)),
        ];
        Bar::new(&parts, time(PERIOD_MICROS))
    };
    let [burst, stall, tail] = [run.burst, run.stall(), run.tail].map(milliseconds);
    Periods {
        stalled: vec![period(run.burst, run.stall()); run.stalls.min(MAX_DRAWN) as usize],
        count: (run.stalls > MAX_DRAWN).then(|| language.count(run.stalls)),
        last: period(run.tail, 0),
        legend: vec![
            (Fill::Solid, language.throttle_running()),
            (Fill::Reserved, language.throttle_stalled()),
        ],
        description: language.sentences([
            language.throttle_picture(run.stalls, burst, stall, tail),
            language.throttle_enough(&enough.for_manifest(Dimension::Cores)),
        ]),
    }
}
