//! What the report says of nodes, and the what-ifs that can be asked about them.

use super::picture::{Capacity, NodeBox, capacity, pool_box};
use crate::engine::advise::nodes::Scenario;
use crate::engine::quantity::Amounts;
use crate::engine::report::nodes::{AboutNodes, ClusterReport, Headroom, PoolReport};
use crate::present::names::Names;
use crate::present::presenter::Presenter;
use crate::present::statement::{Statement, Tone};
use crate::present::table::{Cell, Column, Look, Table, plain};
use crate::text::{Language, Phrase};

/// The rest are in the grid and among the findings.
const MAX_PENDING: usize = 3;
/// How many nodes of a pool are drawn at first, and with each request for more.
const FIRST_NODES: usize = 4;
const MORE_NODES: usize = 24;
/// With more pools than this, each starts folded.
const FEW_POOLS: usize = 3;

pub struct Nodes {
    pub pending: Vec<Pending>,
    pub more_pending: Option<Phrase>,
    pub notes: Vec<Phrase>,
    pub pools: Vec<PoolSummary>,
    /// Which workload can run where.
    pub grid: NodeQuery,
}

/// A workload with pods that no node takes.
pub struct Pending {
    pub message: Phrase,
    /// The scheduler's own message.
    pub quote: Option<String>,
    /// What they would evict.
    pub preemption: Option<Phrase>,
    pub remedies: NodeQuery,
    /// The answer to that, if the report holds it: a sentence, and the list that it introduces.
    pub found_remedies: Option<(Phrase, Vec<Phrase>)>,
}

/// A what-if, which the engine answers when it comes into view.
#[derive(Clone, PartialEq)]
pub struct NodeQuery {
    pub about: AboutNodes,
    /// It takes a while, so it waits behind a button with this label.
    pub prompt: Option<Phrase>,
}

#[derive(Clone, PartialEq)]
pub struct PoolSummary {
    pub index: usize,
    pub name: Phrase,
    pub badges: Vec<Cell>,
    /// How full it is.
    pub hint: Phrase,
    pub starts_open: bool,
    pub taints: Option<Phrase>,
    /// What its nodes run, or a new one would, besides the workloads.
    pub agents: Option<Phrase>,
    /// All its nodes as one, with a note, where they are too many to draw at first.
    pub total: Option<(NodeBox, Phrase)>,
    pub capacity: Capacity,
    pub caveat: Option<Phrase>,
    pub instance_types: NodeQuery,
}

#[derive(Clone, PartialEq)]
pub struct Scenarios {
    pub hint: Phrase,
    pub starts_open: bool,
    pub rows: Vec<ScenarioRow>,
}

#[derive(Clone, PartialEq)]
pub struct ScenarioRow {
    pub title: Phrase,
    /// None until it is tried.
    pub outcome: Option<Statement>,
    pub trial: NodeQuery,
    pub nodes_needed: NodeQuery,
}

impl<'a> Presenter<'a> {
    /// None without nodes, or while a pool that they rest on cannot be read.
    pub(in crate::present) fn cluster(self) -> Option<&'a ClusterReport> {
        if self.unreadable_pool().is_some() {
            return None;
        }
        self.report.cluster.as_ref()
    }

    pub fn nodes(self) -> Option<Nodes> {
        let (language, cluster) = (self.language, self.cluster()?);
        let names = Names::new(self.report);
        let pending = cluster.pending.iter().take(MAX_PENDING);
        let more_pending = match cluster.pending.len().saturating_sub(MAX_PENDING) {
            0 => None,
            rest => Some(language.nodes_pending_more(rest as u64)),
        };
        let karpenter = cluster.karpenter.iter().map(|it| it.message.clone());
        Some(Nodes {
            pending: pending
                .filter_map(|&index| self.pending(cluster, &names, index))
                .collect(),
            more_pending,
            notes: karpenter.chain(cluster.notes.clone()).collect(),
            pools: (0..cluster.pools.len())
                .map(|index| self.pool(cluster, index))
                .collect(),
            grid: NodeQuery {
                about: AboutNodes::Grid,
                prompt: None,
            },
        })
    }

    /// The pictures of a pool's nodes from the rank `from`, and the rank after them if more follow.
    pub fn node_pictures(self, pool: usize, from: usize) -> Option<(NodeQuery, Option<usize>)> {
        let nodes = self.cluster()?.pools.get(pool)?.nodes;
        if from >= nodes {
            return None;
        }
        let to = from + if from == 0 { FIRST_NODES } else { MORE_NODES };
        let query = NodeQuery {
            about: AboutNodes::Pictures { pool, from, to },
            prompt: None,
        };
        Some((query, (to < nodes).then_some(to)))
    }

    pub fn scenarios(self) -> Option<Scenarios> {
        let (language, cluster) = (self.language, self.cluster()?);
        let (mut tried, mut passed) = (0, 0);
        let mut rows = Vec::new();
        for headroom in &cluster.headroom {
            tried += u64::from(headroom.pending.is_some());
            passed += u64::from(headroom.pending == Some(0));
            let query = |about| on_request(cluster, about, language.nodes_work_out());
            rows.push(ScenarioRow {
                title: headroom.title(language),
                outcome: headroom.pending.map(|_| outcome(headroom)),
                trial: query(AboutNodes::Trial(headroom.scenario)),
                nodes_needed: query(AboutNodes::NodesNeeded(headroom.scenario)),
            });
        }
        Some(Scenarios {
            hint: language.nodes_headroom_hint(passed, tried),
            // Someone who describes a pool wants to know how many nodes to give it.
            starts_open: !cluster.large && cluster.pools.iter().any(|pool| pool.estimated),
            rows,
        })
    }

    /// The scenarios that need no asking, with the nodes needed if the report holds them.
    pub(in crate::present) fn tried_scenarios(self) -> Table {
        let language = self.language;
        let scenarios = self.cluster().map_or(&[][..], |cluster| &cluster.headroom);
        let mut columns = vec![
            Column::text(language.nodes_scenario()),
            Column::text(language.nodes_outcome()),
        ];
        if scenarios.iter().any(|it| it.nodes_needed.is_some()) {
            columns.push(Column::text(language.nodes_needed_title()));
        }
        let mut rows = Vec::new();
        for headroom in scenarios {
            let outcome = match (headroom.pending, &headroom.nodes_needed) {
                (None, None) => continue,
                (None, Some(_)) => Cell::new(Look::Muted, headroom.message.clone()),
                (Some(_), _) => outcome(headroom).into(),
            };
            let lines = headroom.nodes_needed.iter().flat_map(|it| &it.lines);
            let needed = lines.cloned().reduce(|a, b| language.list_comma(&a, &b));
            let title = headroom.title(language);
            let mut row = vec![title.into(), outcome, needed.unwrap_or_default().into()];
            row.truncate(columns.len());
            rows.push(row);
        }
        Table {
            title: language.nodes_headroom_title(),
            columns,
            rows,
        }
    }

    /// Says how to get the nodes needed, if the cluster's size kept them out of the report.
    pub(in crate::present) fn unsearched_note(self) -> Option<Phrase> {
        let cluster = self.cluster()?;
        let is_unsearched = cluster.headroom.iter().all(|it| it.nodes_needed.is_none());
        (cluster.large && is_unsearched).then(|| self.language.nodes_needed_unsearched())
    }

    /// The pools in figures, for where there are no pictures.
    pub(in crate::present) fn pool_table(self) -> Table {
        let language = self.language;
        let mut rows = Vec::new();
        for pool in self
            .cluster()
            .into_iter()
            .flat_map(|cluster| &cluster.pools)
        {
            let mut row = vec![Cell::name(&pool.name), node_count(language, pool).into()];
            for gauge in pool.load.iter().take(2) {
                let amount = |amount| (gauge.resource.as_str(), amount);
                let share = language.nodes_share(
                    amount(gauge.requests),
                    amount(gauge.allocatable),
                    gauge.requests_percent,
                );
                row.push(Cell::new(Look::Figure, share));
            }
            rows.push(row);
        }
        Table {
            title: language.nodes_pool(),
            columns: vec![
                Column::text(language.nodes_pool()),
                Column::text(language.nodes_title()),
                Column::numbers(language.key_cpu_request()),
                Column::numbers(language.key_memory_request()),
            ],
            rows,
        }
    }

    fn pending(self, cluster: &ClusterReport, names: &Names, workload: usize) -> Option<Pending> {
        let language = self.language;
        let placement = self.report.workloads.get(workload)?.placement.as_ref()?;
        Some(Pending {
            message: language
                .nodes_pending_title(&names.of(self.report, workload), placement.pending),
            quote: placement.message.clone(),
            preemption: placement.preemption.as_ref().map(|it| it.message.clone()),
            found_remedies: placement.remedies.as_ref().map(|remedies| {
                let sentence = match remedies.len() {
                    0 => language.nodes_remedies_not_found(),
                    count => language.nodes_remedies(count as u64),
                };
                (
                    sentence,
                    remedies.iter().map(|it| it.message.clone()).collect(),
                )
            }),
            remedies: on_request(
                cluster,
                AboutNodes::Remedies { workload },
                language.nodes_remedies_ask(),
            ),
        })
    }

    fn pool(self, cluster: &ClusterReport, index: usize) -> PoolSummary {
        let (language, pool) = (self.language, &cluster.pools[index]);
        let mut badges = vec![Cell::badge(Tone::Neutral, node_count(language, pool))];
        if pool.spot {
            badges.push(Cell::badge(Tone::Info, language.nodes_spot()));
        }
        if pool.launched {
            badges.push(Cell::badge(Tone::Info, language.karpenter_badge()));
        }
        let mut caveat = None;
        if pool.estimated {
            badges.push(Cell::badge(Tone::Neutral, language.nodes_estimated()));
            caveat = Some(language.nodes_size_estimate());
        }
        let hint = match pool.load.as_slice() {
            [cpu, memory, ..] if pool.nodes > 0 => {
                language.nodes_pool_hint(cpu.requests_percent, memory.requests_percent)
            }
            _ => Phrase::default(),
        };
        let taints = match pool.taints.as_slice() {
            [] => None,
            taints => {
                Some(language.nodes_pool_taints(&language.codes(taints.iter().map(String::as_str))))
            }
        };
        let mut total = None;
        if pool.nodes > FIRST_NODES {
            let note = language.nodes_fullest(FIRST_NODES as u64, pool.nodes as u64);
            total = Some((pool_box(language, pool), note));
        }
        PoolSummary {
            index,
            name: plain(&pool.name),
            badges,
            hint,
            starts_open: cluster.pools.len() <= FEW_POOLS,
            taints,
            agents: agents(language, pool),
            total,
            capacity: capacity(language, &pool.size, &Amounts::default(), 0),
            caveat,
            instance_types: on_request(
                cluster,
                AboutNodes::InstanceTypes { pool: index },
                language.nodes_work_out(),
            ),
        }
    }
}

pub(super) fn outcome(headroom: &Headroom) -> Statement {
    let tone = match (headroom.pending, headroom.scenario) {
        (Some(0), _) => Tone::Good,
        (_, Scenario::Rest) => Tone::Error,
        _ => Tone::Warning,
    };
    tone.says(headroom.message.clone())
}

/// In a large cluster it waits to be asked for.
fn on_request(cluster: &ClusterReport, about: AboutNodes, prompt: Phrase) -> NodeQuery {
    NodeQuery {
        about,
        prompt: cluster.large.then_some(prompt),
    }
}

fn agents(language: Language, pool: &PoolReport) -> Option<Phrase> {
    if pool.agents.is_empty() {
        return None;
    }
    let names = language.codes(pool.agents.iter().map(|agent| agent.name.as_str()));
    Some(if pool.estimated {
        language.agents_of_pool(&names)
    } else {
        language.agents_of_new_nodes(&pool.name, &names)
    })
}

fn node_count(language: Language, pool: &PoolReport) -> Phrase {
    match &pool.instance_type {
        Some(instance_type) => language.nodes_count_of_type(pool.nodes as u64, instance_type),
        None => language.nodes_count(pool.nodes as u64),
    }
}
