//! Kustomizations, as `kustomize build` 5.8 renders them when it may load files from any folder.
//!
//! Where Kustomize surprises, podfit does the same, since that is what reaches the cluster.

mod budget;
mod build;
mod config;
mod field_path;
mod field_spec;
mod fields;
mod generators;
mod helm_charts;
mod images;
mod json_patch;
mod kustomization;
mod loader;
mod metadata;
mod name_references;
mod order;
mod patches;
mod plugins;
mod references;
mod replacements;
mod resource;
mod schema;
mod selector;
mod strategic_merge;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub(super) mod tests;
mod vars;

pub(super) use build::Builder;
pub use build::{Built, build};
pub(super) use helm_charts::overlay;
pub(super) use kustomization::is_kustomization;
pub(super) use loader::objects;
pub use references::references;
pub(super) use resource::Gvk;
