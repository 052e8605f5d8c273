//! KServe's models, and the runtimes that serve them.

use super::PodTemplate;

/// What an InferenceService's predictor asks of a runtime.
#[derive(Clone, Debug, Default, Hash)]
pub struct ServedModel {
    /// Without a name, a runtime is chosen by the format.
    pub runtime: Option<String>,
    pub format: String,
    pub version: Option<String>,
    pub protocol: String,
}

/// A ServingRuntime or a ClusterServingRuntime.
#[derive(Clone, Debug, Default, Hash)]
pub struct ServingRuntime {
    /// Those for which it may be chosen without being named.
    pub formats: Vec<ModelFormat>,
    /// None at all means any.
    pub protocols: Vec<String>,
    pub template: PodTemplate,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct ModelFormat {
    pub name: String,
    pub version: Option<String>,
    pub priority: Option<i64>,
}
