//! The arguments of `helm template`.

use crate::engine::render::data::Data;
use crate::engine::source::Origin;

/// The default is Helm's: `release-name` in the namespace `default`.
#[derive(Clone, Debug)]
pub struct Release {
    pub name: String,
    pub namespace: String,
    /// `--kube-version`
    pub kube_version: Option<String>,
    /// `--api-versions`
    pub api_versions: Vec<String>,
    /// Each document of each `--values` file. A later one wins.
    pub values: Vec<Data>,
    /// These win over `values`.
    pub set: Vec<Set>,
    pub include_crds: bool,
    pub skip_tests: bool,
}

impl Default for Release {
    fn default() -> Release {
        Release {
            name: "release-name".into(),
            namespace: "default".into(),
            kube_version: None,
            api_versions: Vec::new(),
            values: Vec::new(),
            set: Vec::new(),
            include_crds: false,
            skip_tests: false,
        }
    }
}

/// One `--set` or `--set-string`.
#[derive(Clone, Debug, Default)]
pub struct Set {
    /// Such as `image.tag=v2,ports={80,443},env[0].name=A`.
    pub text: String,
    /// It is a `--set-string`, so `1`, `true` and `null` stay strings.
    pub as_string: bool,
    /// Where it is written, if that is in a file.
    pub origin: Option<Origin>,
}
