//! Which pods are on which nodes.

use std::cell::RefCell;

use foldhash::HashMap;

use super::census::Counts;
use super::room::Room;
use super::{FitError, Reason};

/// The state of a cluster. Cloning it starts a what-if.
#[derive(Clone)]
pub struct Layout {
    /// By subject.
    pub outcomes: Vec<Outcome>,
    pub(super) room: Room,
    /// By node: the CPU and memory that scoring takes to be in use.
    pub(super) assumed: Vec<[i64; 2]>,
    /// By node: the subjects that hold host ports there.
    pub(super) port_holders: Vec<Vec<usize>>,
    pub(super) tallies: Vec<Counts>,
    pub(super) lost: Vec<bool>,
    /// Remembers how many domains a spread constraint sees among the nodes that are not lost.
    pub(super) domains: RefCell<HashMap<Vec<usize>, usize>>,
    /// Where the next sample of nodes begins.
    pub(super) cursor: usize,
}

/// What became of one subject's pods.
#[derive(Clone, Default)]
pub struct Outcome {
    pub(super) by_node: Counts,
    /// Bound to a node, which may be one that is not in the input.
    pub scheduled: u64,
    pub pending: u64,
    /// About the first pod that stayed pending.
    pub fit_error: Option<FitError>,
    /// Its pods name a node, and so skip the scheduler, but the kubelet there would refuse some of them.
    pub rejection: Option<Reason>,
}

impl Outcome {
    /// The pods on nodes that are not in the input.
    pub fn elsewhere(&self) -> u64 {
        self.nodes()
            .fold(self.scheduled, |rest, (_, pods)| rest.saturating_sub(pods))
    }

    /// Each node that has pods of it, and how many, in no order.
    pub fn nodes(&self) -> impl Iterator<Item = (usize, u64)> {
        self.by_node
            .iter()
            .map(|(node, pods)| (node as usize, pods.unsigned_abs()))
    }
}

impl Layout {
    pub(super) fn new(room: Room, nodes: usize, subjects: usize, tallies: usize) -> Layout {
        Layout {
            outcomes: vec![Outcome::default(); subjects],
            room,
            assumed: vec![[0; 2]; nodes],
            port_holders: vec![Vec::new(); nodes],
            tallies: vec![Counts::default(); tallies],
            lost: vec![false; nodes],
            domains: RefCell::default(),
            cursor: 0,
        }
    }

    pub(super) fn live_nodes(&self) -> impl Iterator<Item = usize> {
        (0..self.lost.len()).filter(|node| !self.lost[*node])
    }
}
