//! Follows Flux's Kustomizations and HelmReleases and Argo CD's Applications to what they deploy,
//! whenever their source is in the tree.

mod application;
mod catalog;
mod charts;
mod context;
mod flux_kustomization;
mod follow;
mod helm_release;
mod release;
mod repositories;
mod source_ignore;
mod substitute;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use follow::{Followed, Root, follow};
pub use release::{ChartAddress, ReleaseId, in_namespace, may_hold_releases};
pub use source_ignore::SourceIgnore;
