//! What the input says, in Kubernetes' words: nothing is defaulted, and nothing tells which form it
//! was written in.

mod budget;
mod coverage;
mod definition;
mod field_error;
mod inventory;
mod names;
mod node;
mod note;
mod object;
mod pod;
mod policy;
mod pool;
mod read_error;
mod resources;
mod scheduling;
mod selector;
mod serving;
mod span;
mod usage;
mod version;
mod volume;
mod workload;

pub use budget::*;
pub use coverage::*;
pub use definition::*;
pub use field_error::*;
pub use inventory::*;
pub use names::*;
pub use node::*;
pub use note::*;
pub use object::*;
pub use pod::*;
pub use policy::*;
pub use pool::*;
pub use read_error::*;
pub use resources::*;
pub use scheduling::*;
pub use selector::*;
pub use serving::*;
pub use span::*;
pub use usage::*;
pub use version::*;
pub use volume::*;
pub use workload::*;
