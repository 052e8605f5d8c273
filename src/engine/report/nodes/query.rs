//! The what-ifs about nodes, which are answered when they are opened.

use serde::{Deserialize, Serialize};

use super::grid::Grid;
use super::headroom::{self, Headroom};
use super::picture::{self, Picture};
use super::remedies::{self, RemedyReport};
use super::searches::Searches;
use super::sizes::{self, Comparison};
use crate::engine::advise::nodes::Scenario;
use crate::engine::facts::Facts;
use crate::engine::query::Query;
use crate::text::Phrase;

/// Pools and workloads are given by their places in the report.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum AboutNodes {
    /// Some of a pool's nodes. Unless that is all of them, they are counted from the fullest.
    Pictures {
        pool: usize,
        from: usize,
        to: usize,
    },
    Grid,
    Remedies {
        workload: usize,
    },
    Trial(Scenario),
    NodesNeeded(Scenario),
    /// What an export holds beyond the report.
    Searches,
    InstanceTypes {
        pool: usize,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum NodesAnswer {
    Pictures(Vec<Picture>),
    Grid(Grid),
    Remedies(Vec<RemedyReport>),
    Trial(Headroom),
    NodesNeeded(Vec<Phrase>),
    Searches(Searches),
    /// With the name of the pool.
    InstanceTypes(String, Vec<Comparison>),
}

/// A view that is not ready to ask yet asks nothing.
impl Query for Option<AboutNodes> {
    const NAME: &'static str = "nodes";
    /// None if the input has changed, and no longer has what was asked about.
    type Answer = Option<NodesAnswer>;

    fn answer(self, facts: &Facts) -> Option<NodesAnswer> {
        let placement = facts.cluster.placement.as_ref()?;
        Some(match self? {
            AboutNodes::Pictures { pool, from, to } => {
                NodesAnswer::Pictures(picture::of_pool(facts, placement, pool, from..to)?)
            }
            AboutNodes::Grid => NodesAnswer::Grid(Grid::new(facts, placement)),
            AboutNodes::Remedies { workload } => {
                NodesAnswer::Remedies(remedies::list(facts, placement, workload)?)
            }
            AboutNodes::Trial(scenario) => {
                NodesAnswer::Trial(headroom::on_demand(facts, placement, scenario))
            }
            AboutNodes::NodesNeeded(scenario) => {
                NodesAnswer::NodesNeeded(headroom::nodes_needed(facts, placement, scenario).lines)
            }
            AboutNodes::Searches => NodesAnswer::Searches(Searches::new(facts, false)),
            AboutNodes::InstanceTypes { pool } => NodesAnswer::InstanceTypes(
                facts.cluster.cluster_nodes.pools.get(pool)?.name.clone(),
                sizes::compare(facts, pool)?,
            ),
        })
    }
}
