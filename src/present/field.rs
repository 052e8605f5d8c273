//! The fields that an answer has, and how their texts are read.

use serde::{Deserialize, Serialize};

use super::typed::{parse_amount, parse_count};
use crate::engine::kube::runtime::eviction::{Signal, threshold};
use crate::engine::quantity::{Dimension, Quantity};
use crate::engine::settings::{MAX_DISCOUNT, MAX_ZONES, Settings, Sizing, UpTo};
use crate::text::{Language, Phrase};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Field {
    // These stand for settings.
    AssumedNodes,
    StartSeconds,
    StopSeconds,
    Margin,
    RollingAtOnce,
    DefaultCpuRequest,
    DefaultMemoryRequest,
    DefaultCpuLimit,
    DefaultMemoryLimit,
    /// Of the workload with this id.
    Replicas(String),
    /// How many runs of the CronJob with this id exist at once.
    Runs(String),
    Zones,
    AssumedCpu,
    AssumedMemory,
    Discount,

    // These are what-ifs, which change only the figures beside them.
    /// It names the limit that it stands in for, so that it lapses when that one is edited.
    CpuLimitToTry {
        workload: String,
        container: String,
        written: Option<Quantity>,
    },
    Threads,
    WorkMillis,
    Load {
        workload: String,
        resource: String,
    },
    HardThreshold(Signal),
    SoftThreshold(Signal),
    MemoryMargin,
}

/// What a field takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax<'a> {
    Count,
    /// A count of at most this.
    UpTo(u64),
    /// An amount of this resource.
    Amount(&'a str),
    /// An amount or a percentage.
    Threshold,
}

impl Field {
    pub(super) fn is_what_if(&self) -> bool {
        matches!(
            self,
            Field::CpuLimitToTry { .. }
                | Field::Threads
                | Field::WorkMillis
                | Field::Load { .. }
                | Field::HardThreshold(_)
                | Field::SoftThreshold(_)
                | Field::MemoryMargin
        )
    }

    pub(super) fn label(&self, language: Language) -> Phrase {
        match self {
            Field::AssumedNodes => language.answer_nodes(),
            Field::StartSeconds => language.rollout_start(),
            Field::StopSeconds => language.rollout_stop(),
            Field::Margin => language.policy_margin(),
            Field::RollingAtOnce => language.policy_at_once(),
            Field::DefaultCpuRequest => language.policy_default_cpu(),
            Field::DefaultMemoryRequest => language.policy_default_memory(),
            Field::DefaultCpuLimit => language.policy_default_cpu_limit(),
            Field::DefaultMemoryLimit => language.policy_default_memory_limit(),
            Field::Replicas(_) => language.pastes_replicas(),
            Field::Runs(_) => language.answer_runs(),
            Field::Zones => language.nodes_form_zones(),
            Field::AssumedCpu => language.plan_assumed_cpu(),
            Field::AssumedMemory => language.plan_assumed_memory(),
            Field::Discount => language.prices_discount(),
            Field::CpuLimitToTry { .. } => language.throttle_limit(),
            Field::Threads => language.throttle_threads(),
            Field::WorkMillis => language.throttle_work(),
            Field::Load { resource, .. } => language.scaling_load(resource),
            Field::HardThreshold(signal) => language.eviction_hard_threshold(signal.key()),
            Field::SoftThreshold(_) => language.eviction_soft_threshold(),
            Field::MemoryMargin => language.rightsize_margin(),
        }
    }

    pub fn syntax(&self) -> Syntax<'_> {
        match self {
            Field::DefaultCpuRequest | Field::DefaultCpuLimit | Field::CpuLimitToTry { .. } => {
                Syntax::Amount("cpu")
            }
            Field::DefaultMemoryRequest | Field::DefaultMemoryLimit => Syntax::Amount("memory"),
            Field::AssumedCpu => Syntax::Amount("cpu"),
            Field::AssumedMemory => Syntax::Amount("memory"),
            Field::Zones => Syntax::UpTo(MAX_ZONES),
            Field::Discount => Syntax::UpTo(MAX_DISCOUNT),
            Field::Load { resource, .. } => Syntax::Amount(resource),
            Field::HardThreshold(_) | Field::SoftThreshold(_) => Syntax::Threshold,
            _ => Syntax::Count,
        }
    }

    /// An empty text is accepted, and stands for the default.
    pub(super) fn accepts(&self, text: &str) -> bool {
        match self.syntax() {
            Syntax::Count => parse_count(text).is_ok(),
            Syntax::UpTo(most) => parse_count(text).is_ok_and(|count| count <= Some(most)),
            Syntax::Amount(_) => parse_amount(text).is_ok(),
            Syntax::Threshold => {
                text.trim().is_empty() || threshold(text, Quantity::ZERO).is_some()
            }
        }
    }

    /// The setting that it stands for, as text. It is empty for one that is unset.
    pub(super) fn read(&self, settings: &Settings) -> String {
        let count = |count: Option<u64>| count.map(|count| count.to_string()).unwrap_or_default();
        let cores = |amount: Quantity| amount.for_manifest(Dimension::Cores);
        let bytes = |amount: Quantity| amount.for_manifest(Dimension::Bytes);
        match self {
            Field::AssumedNodes => settings.assumed_nodes.to_string(),
            Field::StartSeconds => count(settings.start_seconds),
            Field::StopSeconds => count(settings.stop_seconds),
            Field::Margin => settings.sizing.margin_percent.to_string(),
            Field::RollingAtOnce => count(settings.rolling_at_once),
            Field::DefaultCpuRequest => cores(settings.sizing.default_cpu_request),
            Field::DefaultMemoryRequest => bytes(settings.sizing.default_memory_request),
            Field::DefaultCpuLimit => cores(settings.sizing.default_cpu_limit),
            Field::DefaultMemoryLimit => bytes(settings.sizing.default_memory_limit),
            Field::Replicas(workload) => count(chosen(&settings.replicas, workload)),
            Field::Runs(workload) => count(chosen(&settings.runs, workload)),
            Field::Zones => count(Some(settings.plan.zones.get()).filter(|it| *it > 0)),
            Field::AssumedCpu => settings.plan.assumed_cpu.map(cores).unwrap_or_default(),
            Field::AssumedMemory => settings.plan.assumed_memory.map(bytes).unwrap_or_default(),
            Field::Discount => count(Some(settings.pricing.discount.get()).filter(|it| *it > 0)),
            _ => String::new(),
        }
    }

    /// Sets the setting that it stands for from a text that it accepts.
    pub(super) fn write(&self, settings: &mut Settings, text: &str) {
        let count = parse_count(text).unwrap_or_default();
        let amount = parse_amount(text).unwrap_or_default();
        let (sizing, usual) = (&mut settings.sizing, Sizing::default());
        match self {
            Field::AssumedNodes => {
                settings.assumed_nodes = count.unwrap_or(Settings::default().assumed_nodes);
            }
            Field::StartSeconds => settings.start_seconds = count,
            Field::StopSeconds => settings.stop_seconds = count,
            Field::Margin => sizing.margin_percent = count.unwrap_or(usual.margin_percent),
            Field::RollingAtOnce => settings.rolling_at_once = count.filter(|count| *count > 0),
            Field::DefaultCpuRequest => {
                sizing.default_cpu_request = amount.unwrap_or(usual.default_cpu_request);
            }
            Field::DefaultMemoryRequest => {
                sizing.default_memory_request = amount.unwrap_or(usual.default_memory_request);
            }
            Field::DefaultCpuLimit => {
                sizing.default_cpu_limit = amount.unwrap_or(usual.default_cpu_limit);
            }
            Field::DefaultMemoryLimit => {
                sizing.default_memory_limit = amount.unwrap_or(usual.default_memory_limit);
            }
            Field::Replicas(workload) => choose(&mut settings.replicas, workload, count),
            Field::Runs(workload) => choose(&mut settings.runs, workload, count),
            Field::Zones => settings.plan.zones = count.and_then(UpTo::new).unwrap_or_default(),
            Field::AssumedCpu => settings.plan.assumed_cpu = amount,
            Field::AssumedMemory => settings.plan.assumed_memory = amount,
            Field::Discount => {
                settings.pricing.discount = count.and_then(UpTo::new).unwrap_or_default();
            }
            _ => {}
        }
    }
}

fn chosen(counts: &[(String, u64)], workload: &str) -> Option<u64> {
    let (_, count) = counts.iter().find(|(id, _)| id == workload)?;
    Some(*count)
}

fn choose(counts: &mut Vec<(String, u64)>, workload: &str, count: Option<u64>) {
    if chosen(counts, workload) == count {
        return;
    }
    counts.retain(|(id, _)| id != workload);
    if let Some(count) = count {
        counts.push((workload.to_owned(), count));
    }
}
