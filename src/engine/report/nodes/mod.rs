//! The part of the report that is about nodes, and the what-ifs behind it.

mod assumptions;
mod cluster;
mod cost;
mod disruptions;
mod grid;
mod headroom;
mod karpenter;
mod picture;
mod placement;
mod plan;
mod pool_yaml;
mod prices;
mod query;
mod remedies;
mod searches;
mod sizes;
#[cfg(test)]
mod tests;

pub(super) use assumptions::assumptions;
pub use cluster::{ClusterReport, PoolReport};
pub use cost::{Cost, CostLine};
pub use disruptions::{BudgetReport, DrainReport, budgets};
pub use grid::{Grid, GridRow};
pub use headroom::Headroom;
pub use picture::{Block, Gauge, Picture};
pub use placement::{NodeReport, PlacementReport, nodes, placements};
pub use plan::{Plan, PlanOption};
pub use pool_yaml::pools_as_yaml;
pub use query::{AboutNodes, NodesAnswer};
pub use remedies::RemedyReport;
pub use searches::Searches;
pub use sizes::{Comparison, Fit, Reservation};
