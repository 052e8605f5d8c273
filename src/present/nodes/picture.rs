//! A node as a box: its pods as blocks by request, and their limits as a line that may run past it.

use crate::engine::kube::nodes::Size;
use crate::engine::quantity::{Amounts, Decimal};
use crate::engine::report::nodes::{self, Block, Picture, PoolReport, Reservation};
use crate::present::bar::{Bar, Fill, Legend, percent};
use crate::present::shares::PAINTS;
use crate::present::statement::Tone;
use crate::present::table::{Cell, plain};
use crate::text::{Language, Phrase};

pub struct Pictures {
    pub nodes: Vec<NodeBox>,
    /// The name of each key's look, and its meaning.
    pub legend: Vec<(&'static str, Phrase)>,
}

#[derive(Clone, PartialEq)]
pub struct NodeBox {
    pub name: Phrase,
    pub is_ready: bool,
    /// Its zone, its conditions, and its count of pods.
    pub facts: Vec<Cell>,
    pub gauges: Vec<Gauge>,
    /// The boxes leave room on their right, because some limits run past one.
    pub overflows: bool,
    pub tenants: Vec<(Paint, Phrase)>,
    pub stranded: Option<Phrase>,
}

/// One resource of a node. Its lengths are percentages of what is allocatable.
#[derive(Clone, PartialEq)]
pub struct Gauge {
    pub resource: String,
    pub title: Phrase,
    pub requested: Phrase,
    pub limits: Phrase,
    pub is_overcommitted: bool,
    pub segments: Vec<Segment>,
    pub limits_length: Decimal,
    /// How far the limits run past the box.
    pub excess_length: Option<Decimal>,
}

/// One workload's pods.
#[derive(Clone, PartialEq)]
pub struct Segment {
    pub paint: Paint,
    pub length: Decimal,
    pub pods: u64,
    pub label: Phrase,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Paint {
    pub colour: usize,
    /// A DaemonSet is hatched.
    pub is_daemon: bool,
}

/// What one node has: what pods take, what they could, and what is kept back.
#[derive(Clone, PartialEq)]
pub struct Capacity {
    /// For each resource: its name, its sum in words, and its bar.
    pub rows: Vec<(Phrase, Phrase, Bar)>,
    pub legend: Legend,
}

/// `largest` lists the workloads that have a colour on the first screen, in its order.
pub(super) fn pictures(language: Language, pictures: &[Picture], largest: &[usize]) -> Pictures {
    let gauges = || pictures.iter().flat_map(|picture| &picture.gauges);
    let overflows = gauges().any(|gauge| gauge.excess.is_positive());

    let mut legend = vec![("requests", language.nodes_legend_requests())];
    if pictures
        .iter()
        .flat_map(|picture| &picture.blocks)
        .any(|block| block.daemon)
    {
        legend.push(("daemons", language.nodes_legend_daemons()));
    }
    legend.push(("limits", language.nodes_legend_limits()));
    if gauges().any(nodes::Gauge::is_overcommitted) {
        legend.push(("over", language.nodes_legend_over()));
    }
    if gauges().any(|gauge| gauge.resource == "cpu" && gauge.excess.is_positive()) {
        legend.push(("burst", language.nodes_legend_burst()));
    }
    let node = |picture| node_box(language, picture, overflows, largest);
    Pictures {
        nodes: pictures.iter().map(node).collect(),
        legend,
    }
}

/// A whole pool, with all its pods as one block.
pub(super) fn pool_box(language: Language, pool: &PoolReport) -> NodeBox {
    let whole = |load: &nodes::Gauge| {
        let all = Segment {
            paint: Paint::default(),
            length: percent(load.requests, load.allocatable),
            pods: 1,
            label: language.nodes_pods(pool.pods),
        };
        gauge(language, load, vec![all])
    };
    NodeBox {
        name: language.nodes_pool_total(pool.nodes as u64),
        is_ready: true,
        facts: vec![Cell::note(language.nodes_pods(pool.pods))],
        gauges: pool.load.iter().map(whole).collect(),
        overflows: pool.load.iter().any(|load| load.excess.is_positive()),
        tenants: Vec::new(),
        stranded: None,
    }
}

/// A node of this size under `pods` that each request this much.
pub(super) fn capacity(language: Language, size: &Size, requests: &Amounts, pods: u64) -> Capacity {
    let mut rows = Vec::new();
    for node in Reservation::of(size, requests, pods) {
        let amount = |amount| (node.resource, amount);
        let sum = language.nodes_size_figures(
            amount(node.capacity),
            amount(node.reserved),
            amount(node.allocatable),
        );
        let parts = [
            (Fill::Solid, node.requested),
            (Fill::Soft, node.unused),
            (Fill::Reserved, node.reserved),
        ];
        rows.push((
            resource_title(language, node.resource),
            sum,
            Bar::new(&parts, node.capacity),
        ));
    }
    let mut legend = match pods {
        0 => vec![(Fill::Soft, language.nodes_size_allocatable())],
        _ => vec![
            (Fill::Solid, language.nodes_legend_requests()),
            (Fill::Soft, language.nodes_size_unused()),
        ],
    };
    legend.push((Fill::Reserved, language.nodes_size_reserved()));
    Capacity { rows, legend }
}

/// Badges for what keeps new pods off a node.
pub(super) fn conditions(language: Language, is_ready: bool, is_cordoned: bool) -> Vec<Cell> {
    let mut badges = Vec::new();
    if !is_ready {
        badges.push(Cell::badge(Tone::Error, language.nodes_not_ready()));
    }
    if is_cordoned {
        badges.push(Cell::badge(Tone::Warning, language.nodes_cordoned()));
    }
    badges
}

fn node_box(language: Language, picture: &Picture, overflows: bool, largest: &[usize]) -> NodeBox {
    let mut facts = Vec::new();
    if let Some(zone) = &picture.zone {
        facts.push(Cell::note(plain(zone)));
    }
    facts.extend(conditions(language, picture.ready, picture.cordoned));
    if let Some(drain) = &picture.drain
        && !drain.completes
    {
        facts.push(Cell {
            tooltip: Some(drain.message.to_string()),
            ..Cell::badge(Tone::Warning, language.drain_badge())
        });
    }
    facts.push(Cell::note(
        language.nodes_slots(picture.pods, picture.slots),
    ));

    let labels = picture.blocks.iter().map(|block| label(language, block));
    let tenants: Vec<(Paint, Phrase)> = paints(picture, largest).into_iter().zip(labels).collect();
    let mut gauges = Vec::new();
    for load in &picture.gauges {
        let mut segments = Vec::new();
        for (block, (paint, label)) in picture.blocks.iter().zip(&tenants) {
            let requested = block.requests.of(&load.resource);
            if requested.is_positive() {
                segments.push(Segment {
                    paint: *paint,
                    length: percent(requested, load.allocatable),
                    pods: block.pods,
                    label: label.clone(),
                });
            }
        }
        gauges.push(gauge(language, load, segments));
    }
    NodeBox {
        name: plain(&picture.name),
        is_ready: picture.ready,
        facts,
        gauges,
        overflows,
        tenants,
        stranded: picture.stranded.clone(),
    }
}

/// A workload keeps its colour from node to node, unless its neighbour in some gauge has it.
fn paints(picture: &Picture, largest: &[usize]) -> Vec<Paint> {
    let mut last_in_gauge: Vec<Option<usize>> = vec![None; picture.gauges.len()];
    let mut paints = Vec::new();
    for block in &picture.blocks {
        let rank = largest
            .iter()
            .take(PAINTS)
            .position(|it| Some(*it) == block.workload);
        let usual = rank.or(block.workload).unwrap_or(paints.len());
        let mut candidates = (0..PAINTS).map(|step| (usual + step) % PAINTS);
        let free = candidates.find(|colour| !last_in_gauge.contains(&Some(*colour)));
        let colour = free.unwrap_or_default();
        for (gauge, last) in picture.gauges.iter().zip(&mut last_in_gauge) {
            if block.requests.of(&gauge.resource).is_positive() {
                *last = Some(colour);
            }
        }
        paints.push(Paint {
            colour,
            is_daemon: block.daemon,
        });
    }
    paints
}

fn gauge(language: Language, load: &nodes::Gauge, segments: Vec<Segment>) -> Gauge {
    let amount = |amount| (load.resource.as_str(), amount);
    let limits = match load.unbounded {
        0 => language.nodes_limits(load.limits_percent),
        _ if load.limits.is_zero() => language.nodes_limits_unbounded(),
        _ => language.nodes_limits_at_least(load.limits_percent),
    };
    let excess = percent(load.excess, load.allocatable);
    Gauge {
        resource: load.resource.clone(),
        title: resource_title(language, &load.resource),
        requested: language.nodes_requested(
            amount(load.requests),
            amount(load.allocatable),
            load.requests_percent,
        ),
        limits,
        is_overcommitted: load.is_overcommitted(),
        segments,
        limits_length: percent(load.limits, load.allocatable),
        excess_length: load.excess.is_positive().then_some(excess),
    }
}

fn resource_title(language: Language, resource: &str) -> Phrase {
    match resource {
        "cpu" => language.nodes_cpu(),
        "memory" => language.nodes_memory(),
        device => plain(device.rsplit('/').next().unwrap_or(device)),
    }
}

fn label(language: Language, block: &Block) -> Phrase {
    match block.pods {
        1 => plain(&block.name),
        pods => language.nodes_block(&block.name, pods),
    }
}
