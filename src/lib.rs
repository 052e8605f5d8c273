//! podfit answers, before anything is applied: how much does this ask for, and will it fit?
//!
//! ```
//! use podfit::{Settings, Source, analyze};
//!
//! let manifest = "
//! apiVersion: v1
//! kind: Pod
//! metadata: {name: api}
//! spec:
//!   containers:
//!   - {name: app, image: app, resources: {limits: {cpu: 250m, memory: 512m}}}
//! ";
//! let report = analyze(&[Source::new("api.yaml", manifest)], &Settings::default());
//! assert_eq!(report.total("requests.cpu").millis(), 250);
//! assert_eq!((report.findings[0].rule.as_str(), report.findings[0].line), ("memory-millibytes",
//! Some(7)));
//! ```

// The page uses the whole engine and the CLI a part of it, so the wasm32 build is the judge of dead
// code.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod engine;
mod export;
mod link;
mod present;
mod text;
#[cfg(target_arch = "wasm32")]
mod web;

use engine::analysis::{Analysis, Version};
pub use engine::quantity::{ParseQuantityError, Quantity};
pub use engine::report::Report;
pub use engine::rules::{Finding, Severity};
pub use engine::settings::Settings;
use engine::source::MemoryTree;
pub use engine::source::Source;
pub use text::Language;

/// Analyses `sources` as if they were applied together, in order.
///
/// It never fails: what cannot be read becomes a finding, and the rest still counts.
pub fn analyze(sources: &[Source], settings: &Settings) -> Report {
    let tree = MemoryTree::new(sources);
    let mut analysis = Analysis::of_files(sources, &tree, settings, Version::Current(None));
    analysis.search_nodes(false);
    analysis.report
}

/// The entry point of the `podfit` binary: the page in a browser, the CLI elsewhere. Not a stable
/// API.
#[doc(hidden)]
pub fn run() -> std::process::ExitCode {
    #[cfg(not(target_arch = "wasm32"))]
    return cli::run();
    #[cfg(target_arch = "wasm32")]
    {
        if !web::bridge::is_worker() {
            web::start();
        }
        std::process::ExitCode::SUCCESS
    }
}

/// [`analyze`] without its searches for the nodes needed, for `benches/plan.rs`.
#[doc(hidden)]
pub fn analyze_once(sources: &[Source], settings: &Settings) -> Report {
    let tree = MemoryTree::new(sources);
    Analysis::of_files(sources, &tree, settings, Version::Current(None)).report
}

/// What Share does with `sources`, for `benches/share.rs`: whether the result has the same numbers.
#[doc(hidden)]
pub fn share(sources: &[Source], rename: bool) -> Option<bool> {
    let mut query = engine::redact::Redact::default();
    query.input.sources = sources.to_vec();
    query.choices.rename = rename;
    Some(query.run()?.is_faithful)
}

/// The checks that the targets in `fuzz/` run. It exists only in their builds.
#[cfg(fuzzing)]
pub mod fuzzing {
    pub use crate::engine::read::differential::*;
    pub use crate::engine::read::syntax::differential::*;
    pub use crate::engine::render::helm::fuzzing::render_template;

    /// What a link's fragment gives to analyse.
    pub fn open_link(fragment: &str) -> (Vec<crate::Source>, crate::Settings) {
        let link = crate::link::Link::parse(fragment);
        let mut sources = link.sources("manifest");
        sources.extend(link.rules.map(|rules| rules.source));
        (sources, link.settings)
    }
}
