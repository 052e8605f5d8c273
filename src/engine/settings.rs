//! What an analysis is told besides the input.

mod plan;

use serde::{Deserialize, Serialize};

use super::model::Pool;
use super::quantity::Quantity;
use crate::text::Language;
pub(crate) use plan::*;

/// Options for [`analyze`](crate::analyze). Start from `Settings::default()`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// Where objects with no namespace go, as with `kubectl -n`. Without it, `default`.
    pub namespace: Option<String>,
    /// The language of the report's messages.
    pub language: Language,
    /// The names of rules whose findings are left out.
    pub ignore: Vec<String>,

    pub(crate) install: Install,
    /// How long a new pod takes to be available, in place of what each workload implies.
    pub(crate) start_seconds: Option<u64>,
    /// How long an old pod takes to exit, in place of each workload's grace period.
    pub(crate) stop_seconds: Option<u64>,
    /// How many workloads of a namespace roll together; without it, all.
    pub(crate) rolling_at_once: Option<u64>,
    /// How many nodes a DaemonSet is counted on when the input has none.
    pub(crate) assumed_nodes: u64,
    /// The ids of workloads that are ticked off.
    pub(crate) left_out: Vec<String>,
    /// The ids of Helm tests that are ticked on. The others are off.
    pub(crate) counted_tests: Vec<String>,
    /// How many runs of a CronJob exist at once, by its id, in place of one.
    pub(crate) runs: Vec<(String, u64)>,
    /// Replica counts by workload id, in place of what the input says or leaves unsaid.
    pub(crate) replicas: Vec<(String, u64)>,
    pub(crate) sizing: Sizing,
    /// The pools of the page's form, beside any nodes in the input.
    pub(crate) pools: Vec<Pool>,
    pub(crate) plan: PlanSettings,
    pub(crate) pricing: Pricing,
    /// A disk can follow its pod to another zone, unless its volume is in the input.
    pub(crate) regional_disks: bool,
    pub(crate) render: RenderSettings,
    /// The names of the targets that count. Without any, all do but alternatives.
    pub(crate) targets: Vec<String>,
}

/// What `helm template` would be told, for each chart that no release in the input renders.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RenderSettings {
    /// The names of values files among the sources. A later one wins.
    pub values: Vec<String>,
    /// Further values files, each of which gives a target of its own on top of `values`.
    pub environments: Vec<String>,
    pub set: Vec<String>,
    pub set_string: Vec<String>,
    pub release: Option<String>,
    /// The cluster's version, for charts and for all that the engine does.
    pub kube_version: Option<String>,
    /// The folders that were given. Without any, they are the sources' topmost ones.
    pub folders: Vec<String>,
    #[serde(default)]
    pub charts: Vec<ChartSettings>,
}

/// One install of one chart, which is a target. It goes on top of what all charts are told.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ChartSettings {
    /// The chart's folder or archive, as the sources name it.
    pub path: String,
    /// The target's name, in place of the path.
    pub name: Option<String>,
    pub namespace: Option<String>,
    pub release: Option<String>,
    pub values: Vec<String>,
    pub set: Vec<String>,
    pub set_string: Vec<String>,
}

/// How the input stands to a live quota's `status.used`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Install {
    /// It comes on top, but for objects that were themselves dumped from the cluster.
    #[default]
    New,
    /// It is in there already.
    Running,
    /// It replaces the "before" input, which is in there.
    Upgrade,
}

/// The choices behind the suggested policy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sizing {
    pub margin_percent: u64,
    /// Whether the quota has `limits.memory`. Without a choice, it has when every container has a
    /// memory limit.
    pub cap_memory: Option<bool>,
    /// Whether the quota has `limits.cpu`.
    pub cap_cpu: bool,
    pub default_cpu_request: Quantity,
    pub default_memory_request: Quantity,
    pub default_cpu_limit: Quantity,
    pub default_memory_limit: Quantity,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            namespace: None,
            language: Language::default(),
            ignore: Vec::new(),
            install: Install::default(),
            start_seconds: None,
            stop_seconds: None,
            rolling_at_once: None,
            assumed_nodes: 3,
            left_out: Vec::new(),
            counted_tests: Vec::new(),
            runs: Vec::new(),
            replicas: Vec::new(),
            sizing: Sizing::default(),
            pools: Vec::new(),
            plan: PlanSettings::default(),
            pricing: Pricing::default(),
            regional_disks: false,
            render: RenderSettings::default(),
            targets: Vec::new(),
        }
    }
}

impl Default for Sizing {
    fn default() -> Sizing {
        Sizing {
            margin_percent: 0,
            cap_memory: None,
            cap_cpu: false,
            default_cpu_request: Quantity::from_millis(100),
            default_memory_request: Quantity::from_mebibytes(128),
            default_cpu_limit: Quantity::from_units(1),
            default_memory_limit: Quantity::from_mebibytes(512),
        }
    }
}

impl RenderSettings {
    /// Charts are told the version that podfit follows, and not the one that Helm was built with.
    pub fn kube_version(&self) -> &str {
        self.kube_version.as_deref().unwrap_or("1.34.0")
    }
}

impl Settings {
    /// Whether the workload with this id is ticked on.
    pub(crate) fn is_counted(&self, id: &str, is_helm_test: bool) -> bool {
        let is_in = |ids: &[String]| ids.iter().any(|own| own == id);
        !is_in(&self.left_out) && (!is_helm_test || is_in(&self.counted_tests))
    }

    /// Ticks a workload on or off. Only what differs from the default is kept.
    pub(crate) fn set_counted(&mut self, id: &str, is_helm_test: bool, is_counted: bool) {
        self.left_out.retain(|own| own != id);
        self.counted_tests.retain(|own| own != id);
        if is_helm_test && is_counted {
            self.counted_tests.push(id.to_owned());
        } else if !is_helm_test && !is_counted {
            self.left_out.push(id.to_owned());
        }
    }

    pub(crate) fn home_namespace(&self) -> &str {
        self.namespace
            .as_deref()
            .filter(|name| !name.is_empty())
            .unwrap_or("default")
    }
}
