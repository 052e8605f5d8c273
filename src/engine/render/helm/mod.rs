//! What `helm template` 4.2 gives for a chart.
//!
//! [`Chart::load`] reads the files. [`Chart::render`] then chooses the subcharts, merges the
//! values, runs the templates and sorts the manifests.

mod capabilities;
mod chart;
mod coalesce;
mod dependencies;
mod errors;
#[cfg(fuzzing)]
pub mod fuzzing;
mod ignore;
mod manifests;
mod metadata;
mod origins;
mod release;
mod set;
mod templates;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod values;

pub use chart::Chart;
pub use release::{Release, Set};

use super::error::RenderError;
use super::rendered::Rendered;
use super::template::{Budget, Engine};
use crate::engine::source::FileTree;
use dependencies::Instance;
use origins::OriginTable;

/// Renders the chart in `folder` once.
pub fn render(
    tree: &dyn FileTree,
    folder: &str,
    release: &Release,
) -> Result<Rendered, RenderError> {
    Chart::load(tree, folder)?.render(release)
}

impl Chart {
    /// A chart keeps its parsed templates, so rendering it again with other values is faster.
    pub fn render(&self, release: &Release) -> Result<Rendered, RenderError> {
        self.root.check_installable()?;
        let capabilities = capabilities::of(release, &self.root.metadata)?;

        let mut origins = OriginTable::new(&self.files, &release.values);
        let given = values::given(release, &mut origins)?;
        let budget = Budget::default();
        let chosen = Instance::choose(&self.root, &given, &mut origins, &budget);
        let (root, values) =
            chosen.map_err(|error| errors::from_template(&error, &origins, &self.root.metadata))?;

        let engine = Engine::default();
        let outputs = templates::run(&engine, &root, values, release, capabilities)
            .map_err(|error| errors::from_template(&error, &origins, &self.root.metadata))?;
        manifests::assemble(&outputs, &root, release, &origins)
    }
}
