//! A pod as the API server stores it.

mod effective;
mod mesh;
mod opentelemetry;
mod qos;
mod resources;
pub mod webhooks;

pub use effective::aggregate;
pub use mesh::{Request, native_proxy_matters};
pub use qos::{QosMismatch, qos_class, qos_mismatches};
pub use resources::{Origin, Pod, PodContainer, Resources};
