//! A node as a box: its pods as blocks by request, and their limits as a line that may run past its edge.

use yew::Html;

use crate::engine::quantity::Quantity;
use crate::engine::report::nodes::{Block, Gauge, Picture, Reservation};
use crate::text::Language;
use crate::web::ui::{self, Bar, Content, Tag, Tone, el};

const PAINTS: usize = 7;

pub fn nodes(say: Language, pictures: &[Picture]) -> Html {
    let all = pictures.iter().flat_map(|picture| &picture.gauges);
    let overflows = all.clone().any(|gauge| gauge.excess.is_positive());
    let keys = [
        Some(("0", say.nodes_legend_requests())),
        pictures
            .iter()
            .flat_map(|picture| &picture.blocks)
            .find(|block| block.daemon)
            .map(|_| ("daemon", say.nodes_legend_daemons())),
        Some(("limits", say.nodes_legend_limits())),
        all.clone()
            .find(|gauge| gauge.is_overcommitted())
            .map(|_| ("over", say.nodes_legend_over())),
        all.clone()
            .find(|gauge| gauge.resource == "cpu" && gauge.excess.is_positive())
            .map(|_| ("burst", say.nodes_legend_burst())),
    ];
    let key = |(paint, meaning)| {
        el("span", "")
            .with(el("i", "").attr("data-paint", paint))
            .with(meaning)
            .html()
    };
    let legend =
        el("div", "legend node-key").with(keys.into_iter().flatten().map(key).collect::<Vec<_>>());
    pictures
        .iter()
        .map(|picture| node(say, picture, overflows))
        .chain([legend.html()])
        .collect::<Vec<_>>()
        .html()
}

/// A whole pool, without blocks.
pub fn summary(say: Language, nodes: usize, pods: u64, load: &[Gauge]) -> Tag {
    let header = el("header", "")
        .with(el("b", "").with(say.nodes_pool_total(nodes as u64)))
        .with(el("span", "").with(say.nodes_pods(pods)));
    let overflows = load.iter().any(|gauge| gauge.excess.is_positive());
    el("div", "node")
        .with(header)
        .with(gauges(say, load, &[], overflows))
}

/// Capacity as a bar: what pods take, what they could, and what is kept back.
pub fn reservations(say: Language, reservations: &[Reservation], with_pods: bool) -> Html {
    let row = |own: &Reservation| {
        let parts = vec![
            ("solid", own.requested),
            ("soft", own.unused),
            ("reserved", own.reserved),
        ];
        let amount = |amount| (own.resource, amount);
        let figures = say.nodes_size_figures(
            amount(own.capacity),
            amount(own.reserved),
            amount(own.allocatable),
        );
        let caption = el("div", "gauge-figures")
            .with(name(say, own.resource))
            .with(el("span", "").with(figures));
        el("div", "")
            .with(caption)
            .with(Bar {
                whole: own.capacity,
                parts,
                ..Bar::default()
            })
            .html()
    };
    let mut keys = vec![(
        "soft",
        if with_pods {
            say.nodes_size_unused()
        } else {
            say.nodes_size_allocatable()
        },
    )];
    keys.splice(
        0..0,
        with_pods.then(|| ("solid", say.nodes_legend_requests())),
    );
    keys.push(("reserved", say.nodes_size_reserved()));
    vec![
        el("div", "node")
            .with(reservations.iter().map(row).collect::<Vec<_>>())
            .html(),
        ui::legend(keys).html(),
    ]
    .html()
}

fn node(say: Language, picture: &Picture, overflows: bool) -> Html {
    let header = el("header", "")
        .with(el("b", "").with(&*picture.name))
        .with(
            picture
                .zone
                .as_deref()
                .map(|zone| el("span", "").with(zone)),
        )
        .with(
            picture
                .cordoned
                .then(|| ui::badge(Tone::Warning, say.nodes_cordoned())),
        )
        .with(el("span", "").with(say.nodes_slots(picture.pods, picture.slots)));
    let tenant = |block: &Block| painted(el("li", ""), block).with(label(say, block)).html();
    let tenants = el("ul", "").with(picture.blocks.iter().map(tenant).collect::<Vec<_>>());
    let node = el("div", "node")
        .attr("role", "group")
        .attr("aria-label", picture.name.to_string())
        .with(header);
    let stranded = picture.stranded.as_ref().map(ui::note);
    node.with(gauges(say, &picture.gauges, &picture.blocks, overflows))
        .with(tenants)
        .with(stranded)
        .html()
}

fn gauges(say: Language, gauges: &[Gauge], blocks: &[Block], overflows: bool) -> Vec<Html> {
    let row = |gauge: &Gauge| {
        let resource = gauge.resource.as_str();
        let width = |amount: Quantity| format!("width:{}", ui::share(amount, gauge.allocatable));
        let block = |block: &Block| {
            let style = format!(
                "{};--pods:{}",
                width(block.requests.of(resource)),
                block.pods
            );
            painted(el("span", ""), block)
                .attr("style", style)
                .attr("title", label(say, block))
                .html()
        };
        let mut parts: Vec<Html> = blocks.iter().map(block).collect();
        if blocks.is_empty() {
            parts.push(
                el("span", "")
                    .attr("data-paint", "0")
                    .attr("style", width(gauge.requests))
                    .html(),
            );
        }
        parts.push(el("i", "").attr("style", width(gauge.limits)).html());
        parts.extend(
            gauge
                .excess
                .is_positive()
                .then(|| el("i", "").attr("style", width(gauge.excess)).html()),
        );
        let class = if overflows {
            "gauge overflows"
        } else {
            "gauge"
        };
        let track = el("div", "gauge-room").with(
            el("div", class)
                .attr("data-resource", resource.to_owned())
                .with(parts),
        );
        el("div", "").with(figures(say, gauge)).with(track).html()
    };
    gauges.iter().map(row).collect()
}

fn figures(say: Language, gauge: &Gauge) -> Tag {
    let resource = gauge.resource.as_str();
    let requested = say.nodes_requested(
        (resource, gauge.requests),
        (resource, gauge.allocatable),
        gauge.requests_percent,
    );
    let limits = el("span", "").with(match gauge.unbounded {
        0 => say.nodes_limits(gauge.limits_percent),
        _ if gauge.limits.is_zero() => say.nodes_limits_unbounded(),
        _ => say.nodes_limits_at_least(gauge.limits_percent),
    });
    let limits = if gauge.is_overcommitted() {
        limits.tone(Tone::Error)
    } else {
        limits
    };
    el("div", "gauge-figures")
        .with(name(say, resource))
        .with(el("span", "").with(requested))
        .with(limits)
}

fn name(say: Language, resource: &str) -> Html {
    el("span", "gauge-name")
        .with(match resource {
            "cpu" => say.nodes_cpu().html(),
            "memory" => say.nodes_memory().html(),
            device => device.rsplit('/').next().html(),
        })
        .html()
}

fn label(say: Language, block: &Block) -> String {
    if block.pods == 1 {
        block.name.clone()
    } else {
        say.nodes_block(&block.name, block.pods).to_string()
    }
}

fn painted(tag: Tag, block: &Block) -> Tag {
    tag.attr(
        "data-paint",
        if block.daemon {
            "daemon".to_owned()
        } else {
            (block.workload % PAINTS).to_string()
        },
    )
}
