//! A running container: what was measured, what went wrong, and the settings that bear on it.

use super::{Block, Reference, Span, WrittenQuantity};
use crate::engine::quantity::Quantity;

/// Something seen in a cluster. Two that are alike are two sightings, and never duplicates.
#[derive(Clone, Debug, Hash)]
pub enum Observation {
    Usage(Usage),
    /// A node's working set, from `kubectl top nodes`.
    NodeMemory {
        node: String,
        bytes: u64,
    },
    Recommendation(Recommendation),
    Incident(Incident),
}

impl Observation {
    /// Empty if the text does not give it.
    pub fn namespace(&self) -> &str {
        match self {
            Observation::Usage(Usage { subject, .. })
            | Observation::Incident(Incident { subject, .. }) => &subject.namespace,
            Observation::Recommendation(recommendation) => &recommendation.namespace,
            Observation::NodeMemory { .. } => "",
        }
    }
}

/// Whom an observation is about. A part that the text does not give is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Subject {
    pub namespace: String,
    pub pod: String,
    /// Empty for a whole pod, too.
    pub container: String,
}

/// Samples, oldest first.
#[derive(Clone, Debug, Default, Hash)]
pub struct Usage {
    pub subject: Subject,
    pub millicores: Vec<u64>,
    pub bytes: Vec<u64>,
    /// From the first sample to the last; 0 for a snapshot.
    pub seconds: u64,
}

/// A VerticalPodAutoscaler's target for one container.
#[derive(Clone, Debug, Default, Hash)]
pub struct Recommendation {
    pub namespace: String,
    pub target: Reference,
    pub container: String,
    pub cpu: Option<Quantity>,
    pub memory: Option<Quantity>,
}

#[derive(Clone, Debug, Hash)]
pub struct Incident {
    pub subject: Subject,
    pub symptom: Symptom,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Symptom {
    /// The status `OOMKilled`, which does not say whose memory ran out.
    OomKilled,
    /// The kernel's log blames the container's own limit.
    CgroupOom,
    /// The kernel's log, or the event `SystemOOM`, blames the node.
    NodeOom,
    /// Exit code 137 without `OOMKilled`.
    Killed,
    Evicted(Shortage),
    /// The counters of a `cpu.stat`.
    Throttling {
        periods: u64,
        throttled: u64,
        stalled_micros: u64,
    },
}

/// What an eviction's message blames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shortage {
    Unstated,
    Memory,
    Disk,
    Pids,
    /// The pod's own ephemeral-storage limit, or an emptyDir's `sizeLimit`.
    OwnStorage,
    /// The node was under pressure already, and turned the pod away.
    Refused,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct EmptyDir {
    pub name: String,
    /// `medium: Memory`.
    pub in_memory: bool,
    pub size_limit: Option<WrittenQuantity>,
    /// The `emptyDir` mapping.
    pub block: Block,
}

/// A language runtime's cap on its own memory, from a container's environment or arguments.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Heap {
    pub runtime: HeapRuntime,
    pub size: HeapSize,
    /// The flag up to its value: `-Xmx`, `GOMEMLIMIT=`.
    pub flag: &'static str,
    pub value: String,
    /// Where `value` stands if `editable`, and otherwise the scalar that holds it.
    pub span: Span,
    pub editable: bool,
    /// The JVM's `-Xms`, where it stands beside a maximum.
    pub initial: Option<Box<Heap>>,
    /// Node.js' `--max-semi-space-size`.
    pub semi_space: Option<Quantity>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HeapRuntime {
    Jvm,
    Go,
    NodeJs,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum HeapSize {
    Fixed(Quantity),
    /// `-Xms` with no maximum beside it.
    AtLeast(Quantity),
    /// `MaxRAMPercentage`.
    Percent(Quantity),
    /// `MaxRAM`, which the JVM takes its percentage of in place of the memory limit.
    ShareOfRam {
        ram: Quantity,
        percent: Option<Quantity>,
    },
    /// A `resourceFieldRef` to the memory limit.
    WholeLimit,
    /// The runtime refuses to start.
    Malformed,
}

impl Heap {
    pub const PERCENTAGE: &str = "-XX:MaxRAMPercentage=";

    pub fn is_percentage(&self) -> bool {
        self.flag == Heap::PERCENTAGE
    }

    pub fn fixed_size(&self) -> Option<Quantity> {
        match self.size {
            HeapSize::Fixed(size) => Some(size),
            _ => None,
        }
    }

    /// As it is written: `-Xmx1g`.
    pub fn setting(&self) -> String {
        [self.flag, &self.value].concat()
    }
}
