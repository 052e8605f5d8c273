//! The parts of an input pane, which Manifest, Compare and the Reference share.

mod annotations;
mod editor;
mod file_bar;
mod helm;
mod notice;
mod open;
mod rendered;
mod settings;

pub use editor::SourceEditor;
pub use file_bar::FileBar;
pub use helm::HelmOptions;
pub use notice::Notice;
pub use open::OpenButtons;
pub use rendered::RenderedEditor;
pub use settings::{ClusterFields, OtherSettings, ReadAsChoice};
