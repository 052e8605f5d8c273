//! Why a node refuses a pod, in the scheduler's own words.

use crate::engine::quantity::Key;

/// The first of the scheduler's filters that a node fails, in the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// NodeAffinity's PreFilter: the pod's affinity lists nodes by name, and not this one.
    NodeNames,
    NodeUnschedulable,
    TaintToleration,
    NodeAffinity,
    NodePorts,
    NodeResourcesFit,
    /// VolumeBinding, for a claim that is bound.
    VolumeAffinity,
    /// VolumeBinding, for a claim whose class may make no volume for this node.
    VolumeProvisioning,
    VolumeZone,
    /// The node lacks the topology key of a spread constraint.
    SpreadLabel,
    PodTopologySpread,
    PodAffinity,
    PodAntiAffinity,
    ExistingPodsAntiAffinity,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Any filter but `NodeResourcesFit`, which names each resource.
    Filter(Filter),
    Insufficient(Key),
}

impl Filter {
    /// What follows "node(s)" in the scheduler's message.
    fn complaint(self) -> &'static str {
        match self {
            Filter::NodeNames => "didn't satisfy plugin(s) [NodeAffinity]",
            Filter::NodeUnschedulable => "were unschedulable",
            Filter::TaintToleration => "had untolerated taint(s)",
            Filter::NodeAffinity => "didn't match Pod's node affinity/selector",
            Filter::NodePorts => "didn't have free ports for the requested pod ports",
            Filter::NodeResourcesFit => "didn't satisfy plugin(s) [NodeResourcesFit]",
            Filter::VolumeAffinity => "didn't match PersistentVolume's node affinity",
            Filter::VolumeProvisioning => "didn't find available persistent volumes to bind",
            Filter::VolumeZone => "had no available volume zone",
            Filter::SpreadLabel => {
                "didn't match pod topology spread constraints (missing required label)"
            }
            Filter::PodTopologySpread => "didn't match pod topology spread constraints",
            Filter::PodAffinity => "didn't match pod affinity rules",
            Filter::PodAntiAffinity => "didn't match pod anti-affinity rules",
            Filter::ExistingPodsAntiAffinity => "didn't satisfy existing pods anti-affinity rules",
        }
    }
}

impl Reason {
    pub fn sentence(&self) -> String {
        match self {
            Reason::Insufficient(resource) if resource == "pods" => "Too many pods".to_owned(),
            Reason::Insufficient(resource) => format!("Insufficient {resource}"),
            Reason::Filter(filter) => format!("node(s) {}", filter.complaint()),
        }
    }
}

/// Why no node takes a pod: each reason, and how many nodes give it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FitError {
    pub nodes: usize,
    pub reasons: Vec<(Reason, usize)>,
}

impl FitError {
    pub fn add(&mut self, reason: Reason, nodes: usize) {
        match self.reasons.iter_mut().find(|(known, _)| *known == reason) {
            Some((_, count)) => *count += nodes,
            None if nodes > 0 => self.reasons.push((reason, nodes)),
            None => {}
        }
    }

    pub fn has(&self, filter: Filter) -> bool {
        self.reasons
            .iter()
            .any(|(reason, _)| *reason == Reason::Filter(filter))
    }

    /// The message of the `FailedScheduling` event, without its part on preemption.
    pub fn sentence(&self) -> String {
        if self.nodes == 0 {
            return "no nodes available to schedule pods".to_owned();
        }
        let mut parts = Vec::new();
        for (reason, nodes) in &self.reasons {
            parts.push(format!("{nodes} {}", reason.sentence()));
        }
        parts.sort_unstable();
        format!(
            "0/{} nodes are available: {}.",
            self.nodes,
            parts.join(", ")
        )
    }
}
