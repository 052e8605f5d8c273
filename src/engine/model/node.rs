//! A Node and its taints.

use super::resources::ResourceList;
use super::version::KubeVersion;

/// A Node. Its name and labels are in its `Meta`.
#[derive(Clone, Debug, Default, Hash)]
pub struct Node {
    pub capacity: ResourceList,
    /// If it is empty, the capacity stands in.
    pub allocatable: ResourceList,
    pub taints: Vec<Taint>,
    /// It is cordoned.
    pub unschedulable: bool,
    /// The key of the taint that its `Ready` condition earns it, unless that is true or absent.
    pub condition_taint: Option<&'static str>,
    pub kubelet_version: Option<KubeVersion>,
}

/// The taints of a node whose `Ready` condition is false, and of one where it is unknown.
pub const NOT_READY: &str = "node.kubernetes.io/not-ready";
pub const UNREACHABLE: &str = "node.kubernetes.io/unreachable";

impl Node {
    /// With the taint that the node controller gives to a node that is not ready.
    pub fn all_taints(&self) -> Vec<Taint> {
        let mut taints = self.taints.clone();
        if let Some(key) = self.condition_taint {
            let taint = Taint {
                key: key.to_owned(),
                value: String::new(),
                effect: Effect::NoSchedule,
            };
            if !taints.contains(&taint) {
                taints.push(taint);
            }
        }
        taints
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Taint {
    pub key: String,
    pub value: String,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    NoSchedule,
    PreferNoSchedule,
    NoExecute,
}

impl Effect {
    pub fn parse(name: &str) -> Option<Effect> {
        [
            Effect::NoSchedule,
            Effect::PreferNoSchedule,
            Effect::NoExecute,
        ]
        .into_iter()
        .find(|effect| effect.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Effect::NoSchedule => "NoSchedule",
            Effect::PreferNoSchedule => "PreferNoSchedule",
            Effect::NoExecute => "NoExecute",
        }
    }
}

impl Taint {
    /// Reads kubectl's notation: `key=value:Effect` or `key:Effect`.
    pub fn parse(text: &str) -> Option<Taint> {
        let (pair, effect) = text.rsplit_once(':')?;
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        let taint = Taint {
            key: key.to_owned(),
            value: value.to_owned(),
            effect: Effect::parse(effect)?,
        };
        (!key.is_empty()).then_some(taint)
    }

    pub fn means_not_ready(&self) -> bool {
        self.key == NOT_READY || self.key == UNREACHABLE
    }

    /// It keeps out pods that do not tolerate it, and does not merely discourage them.
    pub fn is_hard(&self) -> bool {
        self.effect != Effect::PreferNoSchedule
    }
}

impl std::fmt::Display for Taint {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let equals = if self.value.is_empty() { "" } else { "=" };
        write!(
            out,
            "{}{equals}{}:{}",
            self.key,
            self.value,
            self.effect.name()
        )
    }
}
