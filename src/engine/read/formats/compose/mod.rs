//! A Compose file, or a piece of one. Each service becomes a workload, with its sizes in
//! Kubernetes' terms. Whatever takes several files is in `render::compose`.

pub mod evidence;
pub mod file;
pub mod interpolate;
mod reader;
pub mod service;
mod workload;

pub use reader::{read, read_file};
