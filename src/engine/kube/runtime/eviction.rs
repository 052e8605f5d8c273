//! The kubelet's choice of victims when a node runs short: `pkg/kubelet/eviction/helpers.go`.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::engine::quantity::Quantity;

/// From this priority on, the kubelet never evicts a pod.
pub const CRITICAL_PRIORITY: i64 = 2_000_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    #[default]
    Memory,
    Disk,
    Pids,
}

impl Signal {
    pub const ALL: [Signal; 3] = [Signal::Memory, Signal::Disk, Signal::Pids];

    /// Its key in `evictionHard` and `evictionSoft`.
    pub fn key(self) -> &'static str {
        match self {
            Signal::Memory => "memory.available",
            Signal::Disk => "nodefs.available",
            Signal::Pids => "pid.available",
        }
    }

    pub fn resource(self) -> &'static str {
        match self {
            Signal::Memory => "memory",
            Signal::Disk => "ephemeral-storage",
            Signal::Pids => "pids",
        }
    }

    pub fn condition(self) -> &'static str {
        match self {
            Signal::Memory => "MemoryPressure",
            Signal::Disk => "DiskPressure",
            Signal::Pids => "PIDPressure",
        }
    }

    pub fn taint(self) -> &'static str {
        match self {
            Signal::Memory => "node.kubernetes.io/memory-pressure:NoSchedule",
            Signal::Disk => "node.kubernetes.io/disk-pressure:NoSchedule",
            Signal::Pids => "node.kubernetes.io/pid-pressure:NoSchedule",
        }
    }

    /// The hard threshold of a kubelet that is told nothing.
    pub fn default_threshold(self) -> &'static str {
        match self {
            Signal::Memory => "100Mi",
            Signal::Disk => "10%",
            Signal::Pids => "",
        }
    }
}

/// A threshold as the kubelet is configured with it: an amount, or a percentage of `capacity`.
pub fn threshold(text: &str, capacity: Quantity) -> Option<Quantity> {
    let Some(percent) = text.trim().strip_suffix('%') else {
        let amount: Quantity = text.trim().parse().ok()?;
        return (!amount.is_negative()).then_some(amount);
    };
    let thousandths = u64::try_from(percent.parse::<Quantity>().ok()?.millis()).ok()?;
    if thousandths > 100_000 {
        return None;
    }
    Some(Quantity::from_bytes(
        capacity.scaled(thousandths, 100_000).units(),
    ))
}

/// Identical pods on one node, as the eviction manager sees them.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub pods: u64,
    pub priority: i64,
    pub request: Quantity,
    /// Each pod's use; none without statistics.
    pub usage: Option<Quantity>,
}

/// The first key of the ranking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Unmeasured,
    OverRequest,
    WithinRequest,
    /// Never evicted.
    Critical,
}

impl Candidate {
    pub fn tier(&self) -> Tier {
        match self.usage {
            _ if self.priority >= CRITICAL_PRIORITY => Tier::Critical,
            None => Tier::Unmeasured,
            Some(usage) if usage > self.request => Tier::OverRequest,
            Some(_) => Tier::WithinRequest,
        }
    }

    /// The lower goes first. The QoS class is no part of it.
    pub fn rank(&self) -> (Tier, i64, Reverse<Quantity>) {
        let over_request = self
            .usage
            .map_or(Quantity::ZERO, |usage| usage - self.request);
        (self.tier(), self.priority, Reverse(over_request))
    }

    /// How many of these pods go to make up for `shortfall`, which is lowered by what they free.
    pub fn evict(&self, shortfall: &mut Quantity) -> u64 {
        if !shortfall.is_positive() || self.tier() == Tier::Critical {
            return 0;
        }
        let usage = self.usage.unwrap_or_default();
        let evicted = shortfall.round_up_to(usage).div_floor(usage).min(self.pods);
        *shortfall = *shortfall - usage * evicted;
        evicted
    }
}

/// What a node's pods can use together before nothing at all is available.
///
/// Allocatable has the default hard threshold taken off already. Memory is watched for the pods'
/// cgroup as well as for the node, so reservations count even while the system leaves them unused.
pub fn room(
    signal: Signal,
    capacity: Quantity,
    allocatable: Quantity,
    used_by_system: Quantity,
) -> Quantity {
    let before_threshold =
        allocatable + threshold(signal.default_threshold(), capacity).unwrap_or_default();
    before_threshold
        .min(capacity - used_by_system)
        .max(Quantity::ZERO)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mi(mebibytes: i128) -> Quantity {
        Quantity::from_mebibytes(mebibytes)
    }

    fn candidate(priority: i64, request: i128, usage: Option<i128>) -> Candidate {
        Candidate {
            pods: 3,
            priority,
            request: mi(request),
            usage: usage.map(mi),
        }
    }

    #[test]
    fn over_request_comes_first_then_priority_then_bytes() {
        let first_to_last = [
            candidate(9, 100, None),
            candidate(0, 1024, Some(1400)),
            candidate(0, 100, Some(300)),
            candidate(1000, 0, Some(900)),
            candidate(-5, 512, Some(100)),
            candidate(0, 512, Some(512)),
            candidate(0, 512, Some(400)),
            candidate(CRITICAL_PRIORITY, 0, Some(900)),
        ];
        assert!(
            first_to_last
                .windows(2)
                .all(|pair| pair[0].rank() < pair[1].rank())
        );
    }

    #[test]
    fn eviction_stops_once_the_shortfall_is_made_up() {
        let evicted = |shortfall| candidate(0, 0, Some(100)).evict(&mut mi(shortfall));
        assert_eq!([0, 1, 100, 101, 900].map(evicted), [0, 1, 1, 2, 3]);
    }

    #[test]
    fn a_threshold_is_an_amount_or_a_percentage() {
        let read = |text| threshold(text, mi(1000));
        assert_eq!(
            ["100Mi", "7.5%", "101%", "-1", "lots", ""].map(read),
            [Some(mi(100)), Some(mi(75)), None, None, None, None]
        );
    }

    #[test]
    fn by_default_memory_trips_when_pods_pass_allocatable() {
        assert_eq!(
            room(Signal::Memory, mi(4000), mi(3300), Quantity::ZERO) - mi(100),
            mi(3300)
        );
        assert_eq!(room(Signal::Memory, mi(4000), mi(3300), mi(1000)), mi(3000));
    }
}
