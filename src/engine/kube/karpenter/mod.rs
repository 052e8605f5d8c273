//! An estimate of the nodes that Karpenter would launch for pods that are pending.
//!
//! As upstream, it takes the largest pods first and packs them into node claims. A claim keeps every
//! instance type that still holds its pods, and becomes the cheapest of them in the end. The
//! scheduler's own filters decide spread, affinity, ports and volumes.

mod claim;
mod launcher;
mod packing;
mod pools;
mod selection;

pub use launcher::{Launcher, NotLaunched};
pub use packing::MAX_CLAIMS;
pub(super) use pools::launch_for;
