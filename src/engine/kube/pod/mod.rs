//! A pod as the API server stores it.

mod effective;
pub mod mesh;
mod qos;
mod resources;

pub use effective::aggregate;
pub use qos::{QosMismatch, qos_class, qos_mismatches};
pub use resources::{Origin, Pod, PodContainer, Resources};
