//! Nodes as boxes.

use yew::prelude::*;

use crate::present::nodes::{Capacity, Gauge, NodeBox, Paint, Pictures};
use crate::web::answer::{Answer, draw};

pub fn pictures(answer: &Answer, pictures: &Pictures) -> Html {
    html! {
        <>
            for it in &pictures.nodes {
                {node(answer, it)}
            }
            <div class="legend node-key">
                for (key, meaning) in &pictures.legend {
                    <span><i data-key={*key} />{meaning}</span>
                }
            </div>
        </>
    }
}

pub fn node(answer: &Answer, node: &NodeBox) -> Html {
    html! {
        <div class={classes!("node", (!node.is_ready).then_some("not-ready"))} role="group" aria-label={node.name.to_string()}>
            <header>
                <b>{&node.name}</b>
                {for node.facts.iter().map(|fact| draw::cell(answer, fact))}
            </header>
            for it in &node.gauges {
                {gauge(it, node.overflows)}
            }
            if !node.tenants.is_empty() {
                <ul>
                    for (paint, name) in &node.tenants {
                        <li data-paint={paint.colour.to_string()} class={hatching(*paint)}>{name}</li>
                    }
                </ul>
            }
            {draw::notes(node.stranded.as_slice())}
        </div>
    }
}

fn gauge(gauge: &Gauge, overflows: bool) -> Html {
    html! {
        <div>
            <div class="gauge-figures">
                <span class="gauge-name">{&gauge.title}</span>
                <span>{&gauge.requested}</span>
                <span data-tone={gauge.is_overcommitted.then_some("error")}>{&gauge.limits}</span>
            </div>
            <div class="gauge-room">
                <div
                    class={classes!("gauge", overflows.then_some("overflows"))}
                    data-resource={gauge.resource.clone()}
                >
                    for segment in &gauge.segments {
                        <span
                            data-paint={segment.paint.colour.to_string()}
                            class={hatching(segment.paint)}
                            style={format!("width:{}%;--pods:{}", segment.length, segment.pods)}
                            title={segment.label.to_string()}
                        />
                    }
                    <i style={format!("width:{}%", gauge.limits_length)} />
                    if let Some(excess) = gauge.excess_length {
                        <i style={format!("width:{excess}%")} />
                    }
                </div>
            </div>
        </div>
    }
}

pub fn capacity(capacity: &Capacity) -> Html {
    html! {
        <>
            <div class="node">
                for (title, sum, bar) in &capacity.rows {
                    <div>
                        <div class="gauge-figures">
                            <span class="gauge-name">{title}</span>
                            <span>{sum}</span>
                        </div>
                        {draw::bar(bar)}
                    </div>
                }
            </div>
            {draw::legend(&capacity.legend)}
        </>
    }
}

fn hatching(paint: Paint) -> Option<&'static str> {
    paint.is_daemon.then_some("daemon")
}
