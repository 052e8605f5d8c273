//! One workload as the kernel, the kubelet and its autoscaler see it.

use serde::{Deserialize, Serialize};

use super::oom_score_ranges;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::count::{Replicas, scaled};
use crate::engine::kube::runtime::autoscale::{Gauge, Target, gauges};
use crate::engine::kube::runtime::cgroup::Cgroup;
use crate::engine::kube::runtime::{enforced_limit, heap, memory};
use crate::engine::model::{HeapSize, Role, Side};
use crate::engine::quantity::Quantity;
use crate::engine::query::Query;
use crate::engine::report::{Statement, Tone};
use crate::engine::rules::missing_request_message;
use crate::text::{Language, Phrase, Style};

/// Asks about the workload with this id.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Inspect(pub String);

#[derive(Default, Serialize, Deserialize)]
pub struct Inspection {
    /// For each of the kernel's files: its name, and then what it holds for each container.
    pub kernel: Vec<Vec<String>>,
    /// By container.
    pub cpu_limits: Vec<Option<Quantity>>,
    /// What can end it: limits, heaps and volumes.
    pub memory: Vec<Phrase>,
    pub scaling: Vec<Scaling>,
}

/// One metric of an autoscaler.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Scaling {
    pub message: Phrase,
    pub resource: String,
    /// None if it cannot be computed.
    pub target: Option<Target>,
    /// The fewest replicas that it allows.
    pub least: u64,
}

impl Query for Inspect {
    const NAME: &'static str = "inspect";
    type Answer = Inspection;

    fn answer(self, facts: &Facts) -> Inspection {
        let language = facts.settings.language;
        let Some(at) = facts
            .cluster
            .workloads
            .iter()
            .position(|own| own.id == self.0)
        else {
            return Inspection::default();
        };
        let workload = &facts.cluster.workloads[at];
        let containers = 0..workload.pod.containers.len();
        Inspection {
            kernel: kernel(workload, &oom_score_ranges(facts, at)),
            cpu_limits: containers
                .clone()
                .map(|at| enforced_limit(&workload.pod, at, "cpu"))
                .collect(),
            memory: containers
                .filter_map(|at| container(language, workload, at))
                .chain(volumes(language, workload))
                .collect(),
            scaling: scaling(language, workload),
        }
    }
}

fn kernel(workload: &WorkloadState, oom_scores: &[(i64, i64)]) -> Vec<Vec<String>> {
    let mut rows: Vec<Vec<String>> = Vec::new();
    for container in 0..workload.pod.containers.len() {
        let score = oom_scores.get(container).map(|(low, high)| {
            (
                "oom_score_adj",
                if low == high {
                    low.to_string()
                } else {
                    format!("{low} – {high}")
                },
            )
        });
        for (at, (file, value)) in score
            .into_iter()
            .chain(Cgroup::of(&workload.pod, container).files())
            .enumerate()
        {
            match rows.get_mut(at) {
                Some(row) => row.push(value),
                None => rows.push(vec![file.to_owned(), value]),
            }
        }
    }
    rows
}

fn container(language: Language, workload: &WorkloadState, at: usize) -> Option<Phrase> {
    let own = &workload.pod.containers[at];
    let limit = enforced_limit(&workload.pod, at, "memory");
    let kill = limit.map_or_else(
        || language.memory_no_limit(&own.name),
        |limit| language.memory_killed_at(&own.name, limit),
    );
    let setting = workload
        .written_container(at)
        .and_then(|own| own.heap.as_deref());
    let heap = setting
        .filter(|heap| heap.size != HeapSize::Malformed)
        .map(|setting| match (heap::ceiling(setting, limit), limit) {
            (Some(ceiling), Some(limit)) if ceiling < limit => {
                language.memory_heap_leaves(&setting.setting(), ceiling, limit - ceiling)
            }
            (Some(ceiling), _) => language.memory_heap(&setting.setting(), ceiling),
            (None, _) => language.memory_heap_follows_node(&setting.setting()),
        });
    let default_heap = limit.filter(|_| setting.is_none() && own.role == Role::Regular);
    let default_heap =
        default_heap.map(|limit| language.memory_jvm_default(heap::jvm_default(limit)));
    let disk = own
        .resources
        .positive(Side::Limits, "ephemeral-storage")
        .map(|limit| language.memory_disk_limit(limit));
    let is_worth_saying = own.role != Role::Init || heap.is_some();
    is_worth_saying
        .then(|| language.sentences([Some(kill), heap, default_heap, disk].into_iter().flatten()))
}

fn volumes(language: Language, workload: &WorkloadState) -> impl Iterator<Item = Phrase> {
    workload
        .spec
        .template
        .empty_dirs
        .iter()
        .filter_map(move |volume| {
            if !volume.in_memory {
                return memory::size_limit(volume)
                    .map(|size| language.memory_disk_volume(&volume.name, size));
            }
            Some(match memory::tmpfs_size(volume, &workload.pod) {
                Some(size) => language.memory_volume(&volume.name, size),
                None => language.memory_volume_follows_node(&volume.name),
            })
        })
}

fn scaling(language: Language, workload: &WorkloadState) -> Vec<Scaling> {
    let least = workload
        .scaling()
        .map_or(1, |autoscaler| scaled(1, autoscaler).0);
    let described = gauges(workload).into_iter().map(|gauge| {
        let message = match &gauge.target {
            Ok(target) => aim(language, &gauge, *target),
            Err(cause) => missing_request_message(language, workload, &gauge, cause),
        };
        Scaling {
            message,
            resource: gauge.resource.into(),
            target: gauge.target.ok(),
            least,
        }
    });
    described.collect()
}

fn aim(language: Language, gauge: &Gauge, target: Target) -> Phrase {
    let shown = |amount| with_unit(language, gauge.resource, amount);
    let (threshold, (low, high)) = (shown(target.threshold()), target.tolerance());
    let aim = match target {
        Target::Utilization { percent, request } => {
            language.scaling_aim(&threshold, percent, &shown(request))
        }
        Target::Average(_) => language.scaling_aim_average(&threshold),
    };
    let only = gauge.container.map(|name| language.scaling_only(name));
    language.sentences(
        [
            Some(aim),
            only,
            Some(language.scaling_band(&shown(high), &shown(low))),
        ]
        .into_iter()
        .flatten(),
    )
}

impl Scaling {
    /// What it does when its workload's pods at rest carry `load` between them.
    pub fn under(
        &self,
        language: Language,
        replicas: Replicas,
        load: Quantity,
    ) -> Option<Statement> {
        let wanted = self.target?.desired(replicas.steady, load);
        let held = wanted.min(replicas.max).max(self.least);
        let outcome = language.scaling_replicas(
            &with_unit(language, &self.resource, load),
            replicas.steady,
            held,
        );
        let capped = (wanted > replicas.max).then(|| language.scaling_capped(wanted));
        let tone = if capped.is_some() {
            Tone::Warning
        } else {
            Tone::Good
        };
        Some(Statement {
            tone,
            message: language.sentences([outcome].into_iter().chain(capped)),
        })
    }
}

fn with_unit(language: Language, resource: &str, amount: Quantity) -> Phrase {
    if resource == "cpu" {
        language.scaling_cpu(amount)
    } else {
        Phrase::styled(Style::Plain, &language.amount(resource, amount))
    }
}
