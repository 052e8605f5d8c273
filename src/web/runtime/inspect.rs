//! One aspect of one workload, with the choice of workload above it.

use yew::prelude::*;

use super::{autoscaler, memory, throttle};
use crate::engine::quantity::Quantity;
use crate::engine::report::WorkloadReport;
use crate::engine::report::runtime::{Inspect, Inspection};
use crate::text::{Language, Phrase, Style};
use crate::web::answer::Answer;
use crate::web::bridge::use_answer;
use crate::web::ui::{self, Column, Content, editing};

#[derive(Clone, Copy, PartialEq)]
pub enum Aspect {
    Throttling,
    Memory,
    Autoscaler,
    Kernel,
}

impl Aspect {
    pub const ALL: [Aspect; 4] = [
        Aspect::Throttling,
        Aspect::Memory,
        Aspect::Autoscaler,
        Aspect::Kernel,
    ];

    pub fn heading(self, language: Language) -> (Phrase, Phrase) {
        match self {
            Aspect::Throttling => (language.throttle_title(), language.throttle_hint()),
            Aspect::Memory => (language.memory_title(), language.memory_hint()),
            Aspect::Autoscaler => (language.scaling_title(), language.scaling_hint()),
            Aspect::Kernel => (language.kernel_title(), language.kernel_hint()),
        }
    }

    pub fn applies_to(self, workload: &WorkloadReport) -> bool {
        match self {
            Aspect::Throttling => workload.pod.limits.of("cpu").is_positive(),
            Aspect::Autoscaler => workload.scales_on_resources,
            Aspect::Memory | Aspect::Kernel => !workload.containers.is_empty(),
        }
    }
}

/// What the user is trying out. None leaves a default.
#[derive(Clone, Default)]
pub struct Trial {
    workload: Option<usize>,
    pub container: Option<usize>,
    pub limit: Option<Quantity>,
    pub threads: Option<u64>,
    pub work_millis: Option<u64>,
    pub cpu_load: Option<Quantity>,
    pub memory_load: Option<Quantity>,
}

pub fn view(answer: &Answer, aspect: Aspect) -> Html {
    html! { <Inspected answer={answer.clone()} {aspect} /> }
}

#[derive(Properties, PartialEq)]
struct Props {
    answer: Answer,
    aspect: Aspect,
}

#[component]
fn Inspected(Props { answer, aspect }: &Props) -> Html {
    let language = answer.language;
    let trial = use_state(Trial::default);
    let candidates: Vec<_> = answer
        .report
        .workloads
        .iter()
        .filter(|workload| aspect.applies_to(workload))
        .collect();
    let tightest = (0..candidates.len()).min_by_key(|at| candidates[*at].pod.limits.of("cpu"));
    let usual = tightest
        .filter(|_| *aspect == Aspect::Throttling)
        .unwrap_or(0);
    let chosen = trial
        .workload
        .filter(|at| *at < candidates.len())
        .unwrap_or(usual);
    let workload = candidates.get(chosen);
    let inspection = use_answer(
        &answer.analysed,
        &Inspect(workload.map(|own| own.id.clone()).unwrap_or_default()),
    );

    let choice = (answer.report.workloads.len() > 1).then(|| {
        let has_namespaces = answer.report.namespaces.len() > 1;
        let names = candidates.iter().map(|own| {
            if has_namespaces {
                own.id.clone()
            } else {
                own.name.clone()
            }
        });
        let choose = editing(&trial, |trial, workload| {
            *trial = Trial {
                workload: Some(workload),
                threads: trial.threads,
                work_millis: trial.work_millis,
                ..Trial::default()
            }
        });
        ui::row().with(ui::select(
            &language.runtime_workload(),
            names.collect(),
            Some(chosen),
            choose,
        ))
    });
    let content = workload
        .zip(inspection.as_deref())
        .map(|(workload, inspection)| match aspect {
            Aspect::Throttling => throttle::view(language, workload, inspection, &trial),
            Aspect::Memory => memory::view(language, inspection),
            Aspect::Autoscaler => autoscaler::view(language, workload, inspection, &trial),
            Aspect::Kernel => kernel(language, workload, inspection),
        });
    vec![choice.html(), content.html()].html()
}

fn kernel(language: Language, workload: &WorkloadReport, inspection: &Inspection) -> Html {
    let names = workload
        .containers
        .iter()
        .map(|own| Column::number(Phrase::styled(Style::Plain, &own.name)));
    let columns: Vec<_> = [Column::text(language.kernel_file())]
        .into_iter()
        .chain(names)
        .collect();
    let rows = inspection
        .kernel
        .iter()
        .map(|row| row.iter().map(|cell| cell.as_str().html()).collect());
    vec![
        ui::grid(&language.kernel_title(), &columns, rows.collect()).html(),
        ui::note(language.kernel_note()).html(),
    ]
    .html()
}
