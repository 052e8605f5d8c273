//! Whether the nodes are enough, what would make them so, and what they cost.

mod advice;
pub mod cost;
mod demand;
mod density;
mod headroom;
mod load;
pub mod obstacles;
mod pod_change;
pub mod prices;
pub mod quotas;
mod remedy;
pub mod selection;
mod sizing;
mod unrequested;

pub use advice::NodeAdvice;
pub use demand::Demand;
pub use density::{Density, stranded};
pub use headroom::{Scenario, Trial};
pub use load::{PoolLoad, fullest_first, worst_overcommit};
pub use pod_change::{PodChange, pending_after};
pub use remedy::{Constraint, Remedy, SpecAddition};
pub use sizing::Alternative;
pub use unrequested::{Unrequested, requests_with_assumed};
