//! Where a pod's disks allow it to run.

use super::fit_error::Filter;
use super::node_filters::matches_term;
use crate::engine::kube::nodes::NodeInfo;
use crate::engine::model::{NodeTerm, Reach, is_lettered_zone};

/// What the claims of a group's pods tie them to.
#[derive(Clone, Default)]
pub struct Volumes {
    /// For every pod.
    pub common: VolumeRules,
    /// One for each pod of a StatefulSet whose volumes are in the input.
    pub own: Vec<VolumeRules>,
    /// Of the disks that each other pod gets where it first lands.
    pub reach_of_each: Reach,
    /// Of the disks that all its pods use, which are made where the first one lands.
    pub reach_of_shared: Reach,
    /// Some disk is taken to be zonal, or by the user's word not to be.
    pub is_assumed: bool,
}

#[derive(Clone, Default)]
pub struct VolumeRules(pub Vec<VolumeRule>);

/// The node affinity of a volume, or the `allowedTopologies` of a class.
#[derive(Clone)]
pub struct VolumeRule {
    pub terms: Vec<NodeTerm>,
    /// What stands for the zones in `terms` in a pool whose zones were only given as a number.
    pub lettered_zones: Vec<String>,
    pub reach: Reach,
    pub filter: Filter,
}

/// What holds for one pod besides its group's common rules.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tie {
    /// An index of the group's `own` rules.
    pub(super) own: Option<usize>,
    /// A node that its disk was attached to, and how far from there that can go.
    pub(super) near: Option<(usize, Reach)>,
}

impl VolumeRule {
    fn admits(&self, node: &NodeInfo) -> bool {
        let stands_in = |zone: &str| {
            is_lettered_zone(zone) && self.lettered_zones.iter().any(|own| own == zone)
        };
        self.terms.iter().any(|term| matches_term(term, node))
            || (node.is_described && node.zone().is_some_and(stands_in))
    }
}

impl VolumeRules {
    pub(super) fn filter(&self, node: &NodeInfo) -> Result<(), Filter> {
        match self.0.iter().find(|rule| !rule.admits(node)) {
            Some(rule) => Err(rule.filter),
            None => Ok(()),
        }
    }

    pub(super) fn reach(&self) -> Reach {
        let reaches = self.0.iter().map(|rule| rule.reach);
        reaches.min().unwrap_or_default()
    }
}

impl Volumes {
    /// That of the pod which can move least.
    pub fn reach(&self) -> Reach {
        let own = self.own.iter().map(VolumeRules::reach);
        let others = [
            self.common.reach(),
            self.reach_of_each,
            self.reach_of_shared,
        ];
        own.chain(others).min().unwrap_or_default()
    }
}
