//! What it takes to get past a quota that a cluster says is exceeded.

use crate::engine::model::Overrun;
use crate::engine::quantity::Quantity;

/// The least `hard` that admits this many objects like the refused one.
pub fn needed(overrun: &Overrun, objects: u64) -> Quantity {
    overrun.used + overrun.requested * objects
}

pub fn shortfall(overrun: &Overrun) -> Quantity {
    needed(overrun, 1) - overrun.hard
}

/// The most that an object could ask for as things stand.
pub fn room(overrun: &Overrun) -> Quantity {
    (overrun.hard - overrun.used).max(Quantity::ZERO)
}
