//! What podfit recommends. It asks `kube` "what if", and has no wording.

pub mod capacity;
pub mod change;
mod defaults;
pub mod nodes;
pub mod overrun;
pub mod policy;
pub mod sizes;
