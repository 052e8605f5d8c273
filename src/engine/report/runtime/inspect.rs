//! One workload as the kernel, the kubelet and its autoscaler see it.

use serde::{Deserialize, Serialize};

use super::kernel::oom_score_ranges;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::count::Replicas;
use crate::engine::kube::runtime::autoscale::{
    ResourceMetric, Target, min_replicas, resource_metrics,
};
use crate::engine::kube::runtime::cgroup::{Cgroup, enforced_limit};
use crate::engine::kube::runtime::{heap, memory};
use crate::engine::model::{EmptyDir, Heap, HeapSize, Role, Side};
use crate::engine::quantity::Quantity;
use crate::engine::query::Query;
use crate::engine::report::verdict::{Statement, Tone};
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
        let workloads = &facts.cluster.workloads;
        let Some(index) = workloads.iter().position(|workload| workload.id == self.0) else {
            return Inspection::default();
        };
        let workload = &workloads[index];
        let mut inspection = Inspection {
            kernel: kernel(workload, &oom_score_ranges(facts, index)),
            scaling: scaling(language, workload),
            ..Inspection::default()
        };
        for container in 0..workload.pod.containers.len() {
            inspection
                .cpu_limits
                .push(enforced_limit(&workload.pod, container, "cpu"));
            inspection
                .memory
                .extend(container_memory(language, workload, container));
        }
        for volume in &workload.spec.template.empty_dirs {
            inspection
                .memory
                .extend(volume_size(language, workload, volume));
        }
        inspection
    }
}

fn kernel(workload: &WorkloadState, oom_scores: &[(i64, i64)]) -> Vec<Vec<String>> {
    let mut rows: Vec<Vec<String>> = Vec::new();
    for container in 0..workload.pod.containers.len() {
        let mut files = Vec::new();
        match oom_scores.get(container) {
            Some((low, high)) if low == high => files.push(("oom_score_adj", low.to_string())),
            Some((low, high)) => files.push(("oom_score_adj", format!("{low} – {high}"))),
            None => {}
        }
        files.extend(Cgroup::of(&workload.pod, container).files());
        for (index, (file, value)) in files.into_iter().enumerate() {
            match rows.get_mut(index) {
                Some(row) => row.push(value),
                None => rows.push(vec![file.to_owned(), value]),
            }
        }
    }
    rows
}

/// None for an init container with no heap setting.
fn container_memory(language: Language, workload: &WorkloadState, index: usize) -> Option<Phrase> {
    let container = &workload.pod.containers[index];
    let limit = enforced_limit(&workload.pod, index, "memory");
    let mut sentences = vec![match limit {
        Some(limit) => language.memory_killed_at(&container.name, limit),
        None => language.memory_no_limit(&container.name),
    }];
    let setting = workload
        .written_container(index)
        .and_then(|it| it.heap.as_deref());
    match (setting, limit, container.role) {
        (Some(setting), _, _) if setting.size != HeapSize::Malformed => {
            sentences.push(heap_size(language, setting, limit));
        }
        (_, _, Role::Init) => return None,
        (None, Some(limit), Role::Regular) => {
            sentences.push(language.memory_jvm_default(heap::jvm_default(limit)));
        }
        _ => {}
    }
    if let Some(disk) = container
        .resources
        .positive(Side::Limits, "ephemeral-storage")
    {
        sentences.push(language.memory_disk_limit(disk));
    }
    Some(language.sentences(sentences))
}

fn heap_size(language: Language, setting: &Heap, limit: Option<Quantity>) -> Phrase {
    let flag = setting.setting();
    match (heap::ceiling(setting, limit), limit) {
        (Some(ceiling), Some(limit)) if ceiling < limit => {
            language.memory_heap_leaves(&flag, ceiling, limit - ceiling)
        }
        (Some(ceiling), _) => language.memory_heap(&flag, ceiling),
        (None, _) => language.memory_heap_follows_node(&flag),
    }
}

fn volume_size(language: Language, workload: &WorkloadState, volume: &EmptyDir) -> Option<Phrase> {
    if !volume.in_memory {
        return Some(language.memory_disk_volume(&volume.name, memory::size_limit(volume)?));
    }
    Some(match memory::tmpfs_size(volume, &workload.pod) {
        Some(size) => language.memory_volume(&volume.name, size),
        None => language.memory_volume_follows_node(&volume.name),
    })
}

fn scaling(language: Language, workload: &WorkloadState) -> Vec<Scaling> {
    let least = workload.scaling().map_or(1, min_replicas);
    let mut all = Vec::new();
    for metric in resource_metrics(workload) {
        let message = match &metric.target {
            Ok(target) => describe_target(language, &metric, *target),
            Err(error) => missing_request_message(language, workload, &metric, error),
        };
        all.push(Scaling {
            message,
            resource: metric.resource.into(),
            target: metric.target.ok(),
            least,
        });
    }
    all
}

fn describe_target(language: Language, metric: &ResourceMetric, target: Target) -> Phrase {
    let shown = |amount| with_unit(language, metric.resource, amount);
    let threshold = shown(target.threshold());
    let mut sentences = vec![match target {
        Target::Utilization { percent, request } => {
            language.scaling_aim(&threshold, percent, &shown(request))
        }
        Target::Average(_) => language.scaling_aim_average(&threshold),
    }];
    if let Some(container) = metric.container {
        sentences.push(language.scaling_only(container));
    }
    let (low, high) = target.tolerance();
    sentences.push(language.scaling_band(&shown(high), &shown(low)));
    language.sentences(sentences)
}

impl Scaling {
    /// What it does when the workload's steady replicas share `load`.
    pub fn under(
        &self,
        language: Language,
        replicas: Replicas,
        load: Quantity,
    ) -> Option<Statement> {
        let desired = self.target?.desired(replicas.steady, load);
        let in_range = desired.min(replicas.max).max(self.least);
        let load = with_unit(language, &self.resource, load);
        let outcome = language.scaling_replicas(&load, replicas.steady, in_range);
        let (tone, message) = if desired > replicas.max {
            (
                Tone::Warning,
                language.sentences([outcome, language.scaling_capped(desired)]),
            )
        } else {
            (Tone::Good, outcome)
        };
        Some(Statement { tone, message })
    }
}

fn with_unit(language: Language, resource: &str, amount: Quantity) -> Phrase {
    if resource == "cpu" {
        language.scaling_cpu(amount)
    } else {
        Phrase::styled(Style::Plain, &language.amount(resource, amount))
    }
}
