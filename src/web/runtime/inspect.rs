//! One aspect of one workload, with the choice of workload above it.

use yew::prelude::*;

use super::diagnoses::deaths;
use crate::present::Tone;
use crate::present::runtime::{Aspect, Inspected, Metric, Periods, Throttling};
use crate::web::answer::{Answer, draw};
use crate::web::bridge::use_answer;
use crate::web::ui::{Callout, Fold, Note};

/// A fold for each aspect that some workload has.
#[component]
pub fn Aspects(answer: &Answer) -> Html {
    let fold = |aspect: Aspect| {
        let (title, hint) = aspect.heading(answer.language);
        html! {
            <Fold key={aspect as usize} {title} {hint}>
                <Inspector answer={answer.clone()} {aspect} />
            </Fold>
        }
    };
    answer.present().aspects().into_iter().map(fold).collect()
}

#[derive(PartialEq, Properties)]
pub struct InspectorProps {
    pub answer: Answer,
    pub aspect: Aspect,
}

#[component]
pub fn Inspector(InspectorProps { answer, aspect }: &InspectorProps) -> Html {
    html! {
        if let Some(inspected) = answer.present().inspected(*aspect) {
            <div class="row">{inspected.picker.as_ref().map(|picker| draw::picker(answer, picker))}</div>
            <Inspection answer={answer.clone()} aspect={*aspect} {inspected} />
        }
    }
}

#[derive(PartialEq, Properties)]
struct InspectionProps {
    answer: Answer,
    aspect: Aspect,
    inspected: Inspected,
}

#[component]
fn Inspection(
    InspectionProps {
        answer,
        aspect,
        inspected,
    }: &InspectionProps,
) -> Html {
    let (language, present, index) = (answer.language, answer.present(), inspected.index);
    let Some(inspection) = use_answer(&answer.analysed, &inspected.query) else {
        return Html::default();
    };
    match aspect {
        Aspect::Throttling => html! {
            if let Some(it) = present.throttling(index, &inspection) {
                {throttling(answer, &it)}
            }
        },
        Aspect::Memory => html! {
            <>
                {draw::bullets(&present.memory_limits(&inspection))}
                <p class="strong">{language.deaths_title()}</p>
                {deaths(language)}
                <Note text={language.deaths_paste()} />
            </>
        },
        Aspect::Autoscaler => {
            let metrics = present.metrics(index, &inspection);
            html! {
                <>
                    for it in &metrics {
                        {metric(answer, it)}
                    }
                    if metrics.len() > 1 {
                        <Note text={language.scaling_several()} />
                    }
                </>
            }
        }
        Aspect::Kernel => html! {
            <>
                {draw::table(answer, &present.kernel_files(index, &inspection), "compact")}
                <Note text={language.kernel_note()} />
            </>
        },
    }
}

fn throttling(answer: &Answer, throttling: &Throttling) -> Html {
    html! {
        <>
            <div class="row">
                if let Some(picker) = &throttling.container {
                    {draw::picker(answer, picker)}
                }
                for input in &throttling.inputs {
                    {draw::input(answer, input)}
                }
            </div>
            <div role="status">{throttling.verdict.as_ref().map(draw::statement)}</div>
            if let Some(it) = &throttling.periods {
                {periods(answer, it)}
            }
        </>
    }
}

fn periods(answer: &Answer, periods: &Periods) -> Html {
    html! {
        <>
            <div class="periods" role="img" aria-label={periods.description.to_string()}>
                {for periods.stalled.iter().map(draw::bar)}
                if let Some(count) = &periods.count {
                    <span class="note">{format!("… ×{count}")}</span>
                }
                {draw::bar(&periods.last)}
            </div>
            <div class="row">
                {draw::legend(&periods.legend)}
                <span class="legend">{answer.language.throttle_period()}</span>
            </div>
            <Note text={periods.description.clone()} />
        </>
    }
}

fn metric(answer: &Answer, metric: &Metric) -> Html {
    html! {
        if let Some(load) = &metric.load {
            <p>{&metric.target}</p>
            <div class="row">{draw::input(answer, load)}</div>
            <div role="status">{metric.outcome.as_ref().map(draw::statement)}</div>
        } else {
            <Callout tone={Tone::Error} text={metric.target.clone()} />
        }
    }
}
