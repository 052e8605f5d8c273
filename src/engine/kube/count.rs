//! How many pods a controller keeps.

use serde::{Deserialize, Serialize};

use crate::engine::model::{Autoscaler, Count, Spanned, Workload};

/// Kubernetes keeps counts in 32 bits.
pub const MAX_REPLICAS: u64 = i32::MAX as u64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replicas {
    /// As written, held inside the autoscaler's range.
    pub steady: u64,
    /// At the autoscaler's maximum.
    pub max: u64,
    /// The live pods of a rollout from `max`.
    pub peak: u64,
    /// The same with terminating pods, which still hold quota and room on their nodes.
    pub draining: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    #[default]
    Steady,
    Max,
    Peak,
    Draining,
}

impl Level {
    /// This level's value, out of one for each level.
    pub fn pick<T>(self, [steady, max, peak, draining]: [T; 4]) -> T {
        match self {
            Level::Steady => steady,
            Level::Max => max,
            Level::Peak => peak,
            Level::Draining => draining,
        }
    }
}

impl Replicas {
    pub fn at(self, level: Level) -> u64 {
        level.pick([self.steady, self.max, self.peak, self.draining])
    }
}

/// What the spec alone asks for. A count per node is 1.
pub fn as_written(workload: &Workload) -> u64 {
    match &workload.count {
        Count::Single | Count::PerNode => 1,
        Count::Replicas(replicas) => in_range(replicas, 1),
        Count::Run {
            parallelism,
            completions,
            succeeded,
        } => {
            let parallelism = in_range(parallelism, 1);
            let succeeded = (*succeeded).max(0) as u64;
            match completions {
                Some(_) => parallelism.min(in_range(completions, 1).saturating_sub(succeeded)),
                // In a work queue, no pod starts once one has succeeded.
                None if succeeded > 0 => 0,
                None => parallelism,
            }
        }
    }
}

/// The steady and the maximum count under an autoscaler. A target at 0 replicas switches off one
/// that cannot scale to zero.
pub fn scaled(replicas: u64, autoscaler: &Autoscaler) -> (u64, u64) {
    if replicas == 0 && !autoscaler.scales_to_zero {
        return (0, 0);
    }
    let min = in_range(&autoscaler.min, 1);
    let max = in_range(&autoscaler.max, replicas).max(min);
    (replicas.clamp(min, max), max)
}

fn in_range(written: &Option<Spanned<i64>>, default: u64) -> u64 {
    written.map_or(default, |count| {
        (count.value.max(0) as u64).min(MAX_REPLICAS)
    })
}
