//! What podfit recommends. It asks `kube` "what if", and has no wording.

mod bounds;
pub mod capacity;
pub mod change;
pub mod compare;
pub mod defaults;
pub mod heap;
pub mod nodes;
pub mod overrun;
pub mod plan;
pub mod policy;
pub mod rightsize;
pub mod sizes;
