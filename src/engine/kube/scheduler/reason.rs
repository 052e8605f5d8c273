//! Why a node refuses a pod, in the scheduler's own words.

use crate::engine::quantity::Key;

/// The first of the scheduler's filters that a node fails, in the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// The pod's affinity lists nodes by name, and not this one.
    Unlisted,
    Cordoned,
    Tainted,
    Unselected,
    Ports,
    Resources,
    SpreadLabel,
    Spread,
    Affinity,
    AntiAffinity,
    /// A pod that is there already has anti-affinity to this one.
    Repelled,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Any filter but `Resources`, which names each shortage.
    Filter(Filter),
    Insufficient(Key),
}

impl Reason {
    pub fn sentence(&self) -> String {
        let filter = match self {
            Reason::Insufficient(resource) if resource == "pods" => {
                return "Too many pods".to_owned();
            }
            Reason::Insufficient(resource) => return format!("Insufficient {resource}"),
            Reason::Filter(filter) => filter,
        };
        let ending = match filter {
            Filter::Unlisted => "didn't satisfy plugin(s) [NodeAffinity]",
            Filter::Cordoned => "were unschedulable",
            Filter::Tainted => "had untolerated taint(s)",
            Filter::Unselected => "didn't match Pod's node affinity/selector",
            Filter::Ports => "didn't have free ports for the requested pod ports",
            Filter::Resources => "didn't satisfy plugin(s) [NodeResourcesFit]",
            Filter::SpreadLabel => {
                "didn't match pod topology spread constraints (missing required label)"
            }
            Filter::Spread => "didn't match pod topology spread constraints",
            Filter::Affinity => "didn't match pod affinity rules",
            Filter::AntiAffinity => "didn't match pod anti-affinity rules",
            Filter::Repelled => "didn't satisfy existing pods anti-affinity rules",
        };
        format!("node(s) {ending}")
    }
}

/// Why no node takes a pod: each reason, and how many nodes give it.
#[derive(Clone, Debug, Default)]
pub struct FitError {
    pub nodes: usize,
    pub reasons: Vec<(Reason, usize)>,
}

impl FitError {
    pub fn add(&mut self, reason: Reason, nodes: usize) {
        match self.reasons.iter_mut().find(|(own, _)| *own == reason) {
            Some((_, count)) => *count += nodes,
            None if nodes > 0 => self.reasons.push((reason, nodes)),
            None => {}
        }
    }

    /// The message of the `FailedScheduling` event, without its part on preemption.
    pub fn sentence(&self) -> String {
        let mut parts: Vec<String> = self
            .reasons
            .iter()
            .map(|(reason, nodes)| format!("{nodes} {}", reason.sentence()))
            .collect();
        parts.sort();
        match self.nodes {
            0 => "no nodes available to schedule pods".to_owned(),
            nodes => format!("0/{nodes} nodes are available: {}.", parts.join(", ")),
        }
    }
}
