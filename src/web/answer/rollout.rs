//! A rollout, drawn.

use yew::prelude::*;

use super::context::{Answer, PartProps};
use super::draw;
use crate::present::Plot;
use crate::web::ui;

/// Of the workload that the reader chooses.
#[component]
pub fn Rollouts(answer: &Answer) -> Html {
    html! {
        if let Some((index, picker)) = answer.present().rolling_workload() {
            <div class="row">{picker.map(|picker| draw::picker(answer, &picker))}</div>
            <Rollout answer={answer.clone()} {index} />
        }
    }
}

/// Of the workload at `index`.
#[component]
pub fn Rollout(PartProps { answer, index }: &PartProps) -> Html {
    let present = answer.present();
    html! {
        if let Some(rollout) = present.rollout(*index) {
            <p>
                if let Some(verdict) = &rollout.verdict {
                    {draw::cell(answer, verdict)}
                }
                {" "}
                {ui::text(&rollout.sentence)}
            </p>
            if let Some(it) = &rollout.plot {
                {plot(it)}
            }
            <div class="row">
                for input in present.rollout_times() {
                    {draw::input(answer, &input)}
                }
            </div>
        }
    }
}

fn plot(plot: &Plot) -> Html {
    html! {
        <figure class="rollout">
            <div class="plot" role="img" aria-label={plot.description.to_string()}>
                for (words, parts) in &plot.columns {
                    <span class="wave" title={words.to_string()}>
                        for (fill, height) in parts {
                            <span data-fill={fill.name()} style={format!("height:{height}%")} />
                        }
                    </span>
                }
                for (height, pods) in &plot.ticks {
                    <span class="tick" style={format!("bottom:{height}%")}>{pods.clone()}</span>
                }
                if let Some((height, label)) = &plot.quota {
                    <span class="ceiling" style={format!("bottom:{height}%")}><span>{label}</span></span>
                }
            </div>
            <div class="axis">
                for time in &plot.times {
                    <span>{time}</span>
                }
            </div>
            {draw::legend(&plot.legend)}
        </figure>
    }
}
